import { dirname } from "./paths.ts";

function orMissing<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory) return;
    throw error;
  }
}

/** What is at a path, following links. Undefined if nothing there can be reached. */
export function statOf(path: string): Deno.FileInfo | undefined {
  try {
    return Deno.statSync(path);
  } catch {
    return undefined;
  }
}

/** When a path last changed, in epoch milliseconds. Undefined if it is missing. */
export function modifiedAt(path: string): number | undefined {
  return statOf(path)?.mtime?.getTime();
}

/** The path with every link resolved. Undefined if it cannot be reached. */
export function realPathOf(path: string): string | undefined {
  try {
    const real = Deno.realPathSync(path);
    return Deno.build.os === "windows" ? real.replaceAll("\\", "/") : real;
  } catch {
    return undefined;
  }
}

/** A file's bytes. Undefined if it is missing. */
export function readBytes(path: string): Uint8Array | undefined {
  return orMissing(() => Deno.readFileSync(path));
}

/** The exact text of a UTF-8 file. Undefined if it is missing. */
export function readText(path: string): string | undefined {
  return orMissing(() => Deno.readTextFileSync(path));
}

/** A folder's entries in name order. Empty if it is missing. */
export function listFolder(path: string): Deno.DirEntry[] {
  const entries = orMissing(() => [...Deno.readDirSync(path)]) ?? [];
  return entries.sort((a, b) => a.name < b.name ? -1 : 1);
}

/** Like `listFolder`, for a search that passes over what it cannot read. */
export function listIfReadable(path: string): Deno.DirEntry[] {
  try {
    return listFolder(path);
  } catch {
    return [];
  }
}

/** Removes a file, a link or an empty folder, if it is there. */
export function removePath(path: string): void {
  orMissing(() => Deno.removeSync(path));
}

/** Removes a folder if nothing is left in it. */
export function removeIfEmpty(folder: string): void {
  try {
    if (Deno.lstatSync(folder).isDirectory) Deno.removeSync(folder);
  } catch {
    // It is gone already, or something is still in it.
  }
}

/** Replaces a file in one step, so that neither a reader nor a crash sees half of it. */
export function writeAtomic(path: string, content: string | Uint8Array, mode = 0o644): void {
  const draft = `${dirname(path)}/.${Deno.pid}-${Math.random().toString(36).slice(2)}.tmp`;
  try {
    if (typeof content === "string") Deno.writeTextFileSync(draft, content, { mode });
    else Deno.writeFileSync(draft, content, { mode });
    Deno.renameSync(draft, path);
  } catch (error) {
    removePath(draft);
    throw error;
  }
}
