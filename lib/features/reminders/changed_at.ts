import { modifiedAt } from "../../base/system/files.ts";
import { resolveUserPath } from "../../base/system/user_path.ts";

/** When a path of the config last changed; for a glob, its newest match. Undefined if there is none. */
export async function changedAt(root: string, path: string): Promise<number | undefined> {
  const exact = modifiedAt(resolveUserPath(root, path));
  if (exact !== undefined || !/[*?[{]/.test(path)) return exact;
  return (await import("./newest_match.ts")).newestMatch(root, path);
}
