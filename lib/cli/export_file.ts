import { messageOf, UserError } from "../base/system/errors.ts";
import { readText, statOf, writeAtomic } from "../base/system/files.ts";
import { dirname } from "../base/system/paths.ts";

/** What the user is told after an export that is meant for other people. */
export const READ_BEFORE_SHARING =
  "Secrets are masked by their form only, so read it before you share it.";

/** Writes a file where the user asked, with its folders. It replaces only an earlier export. */
export function exportFile(path: string, text: string, isExport: (text: string) => boolean): void {
  const there = statOf(path);
  if (there?.isDirectory) throw new UserError(`${path} is a folder. Name a file in it.`);
  if (there && (!there.isFile || (there.size > 0 && !isExport(readText(path)!)))) {
    throw new UserError(
      `${path} exists and is no earlier export. Move it, or choose another place.`,
    );
  }
  try {
    Deno.mkdirSync(dirname(path), { recursive: true });
    writeAtomic(path, text);
  } catch (error) {
    throw new UserError(`Cannot write ${path}: ${messageOf(error)}\nChoose another place.`);
  }
}
