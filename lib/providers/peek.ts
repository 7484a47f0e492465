const TAIL_SIZE = 2 ** 17;
const HEAD_SIZE = 2 ** 12;

/** The first or last lines of a transcript, for facts that a payload leaves out. Never throws. */
export function peek(path: unknown, end: "head" | "tail"): string {
  try {
    if (typeof path !== "string") return "";
    const { size, isFile } = Deno.statSync(path);
    if (!isFile) return "";
    const bytes = new Uint8Array(Math.min(size, end === "head" ? HEAD_SIZE : TAIL_SIZE));
    const file = Deno.openSync(path);
    try {
      file.seekSync(end === "head" ? 0 : size - bytes.length, Deno.SeekMode.Start);
      return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
    } finally {
      file.close();
    }
  } catch {
    return "";
  }
}
