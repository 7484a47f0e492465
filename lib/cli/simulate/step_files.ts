// What a scenario's steps do to the files of the scratch copy.

import { readText, realPathOf } from "../../base/system/files.ts";
import { lstatOf } from "../../base/system/lstat.ts";
import { dirname, findUp, isWithin } from "../../base/system/paths.ts";
import { resolveUserPath } from "../../base/system/user_path.ts";
import type { ScenarioStep } from "./scenario.ts";

/** Writes files, and removes those without a text. A path that leads out of the copy is left alone. */
export function putFiles(root: string, files: Record<string, string | null> = {}): void {
  for (const [name, text] of Object.entries(files)) {
    const path = resolveUserPath(root, name);
    if (!liesWithin(root, path)) continue;
    if (text === null) {
      if (isThere(path)) Deno.removeSync(path, { recursive: true });
      continue;
    }
    Deno.mkdirSync(dirname(path), { recursive: true });
    Deno.writeTextFileSync(path, text);
    // The system's clock knows nothing of a pinned date.
    Deno.utimeSync(path, new Date(), new Date());
  }
}

/** Makes the changes of a call that has been let through. Throws as the tool would. */
export function applyStep(
  root: string,
  { write, edit, content = "", replace, files }: ScenarioStep,
): void {
  if (write) putFiles(root, { [write]: content });
  const path = edit && resolveUserPath(root, edit);
  if (path && liesWithin(root, path)) {
    const before = readText(path) ?? "";
    if (replace && !before.includes(replace)) {
      throw new Error(`String to replace not found in ${edit}`);
    }
    putFiles(root, { [path]: replace ? before.replace(replace, () => content) : before + content });
  }
  putFiles(root, files);
}

function liesWithin(root: string, path: string): boolean {
  const real = realPathOf(findUp(path, isThere)!);
  return path !== root && real !== undefined && isWithin(root, real);
}

// A link counts even if it leads nowhere.
function isThere(path: string): boolean {
  return lstatOf(path) !== undefined;
}
