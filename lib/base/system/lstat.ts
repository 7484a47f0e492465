/** What is at a path itself, which may be a link. Undefined if nothing there can be reached. */
export function lstatOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(path);
  } catch {
    return undefined;
  }
}
