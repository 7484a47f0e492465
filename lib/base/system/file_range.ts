/** The bytes of an open file from `start` up to `end`, or up to its own end if that comes first. */
export function readRange(file: Deno.FsFile, start: number, end: number): Uint8Array {
  const bytes = new Uint8Array(end - start);
  file.seekSync(start, Deno.SeekMode.Start);
  let filled = 0;
  while (filled < bytes.length) {
    const size = file.readSync(bytes.subarray(filled));
    if (!size) break;
    filled += size;
  }
  return bytes.subarray(0, filled);
}

/** Part of a file as text. Empty if the file cannot be read. */
export function readTextRange(path: string, start: number, end: number): string {
  let file: Deno.FsFile | undefined;
  try {
    file = Deno.openSync(path);
    return new TextDecoder().decode(readRange(file, start, end));
  } catch {
    return "";
  } finally {
    file?.close();
  }
}
