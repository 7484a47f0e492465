// Bound at load time: the runner later takes stdout away from the hook's own code.
const writeStdout = Deno.stdout.writeSync.bind(Deno.stdout);

/** Writes all of the text to stdout. A reader that has left, such as `head`, is no error. */
export function writeOut(text: string): void {
  const bytes = new TextEncoder().encode(text);
  for (let done = 0; done < bytes.length;) {
    try {
      done += writeStdout(bytes.subarray(done));
    } catch (error) {
      if (error instanceof Deno.errors.BrokenPipe) return;
      if (!(error instanceof Deno.errors.WouldBlock)) throw error;
      pause(1);
    }
  }
}

/** Reads stdin to its end, and throws as soon as it passes `limit` bytes. */
export function readStdin(limit: number): string {
  let bytes = new Uint8Array(2 ** 14);
  for (let total = 0;;) {
    const size = Deno.stdin.readSync(bytes.subarray(total));
    if (size === null) return new TextDecoder().decode(bytes.subarray(0, total));
    total += size;
    if (total > limit) throw new RangeError(`The input is over ${limit / 2 ** 20} MiB`);
    if (total < bytes.length) continue;
    const larger = new Uint8Array(Math.min(total * 8, limit + 1));
    larger.set(bytes);
    bytes = larger;
  }
}

/** Blocks for a moment. The first timer of a process costs 10 ms; this costs nothing. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
