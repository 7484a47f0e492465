// Git knows only whether a file is executable, and no empty folder. The rest is noted here.

import { statOf } from "../../../base/system/files.ts";
import { lstatOf } from "../../../base/system/lstat.ts";
import type { Modes } from "./snapshots.ts";
import type { Store } from "./store.ts";

// The size of the index of about 2,000 files. A larger checkout is not walked for every snapshot.
const SMALL_INDEX = 180_000;
const MOST_WALKED = 5000;

/**
 * Notes the empty folders and the modes that are not the usual ones: in a large checkout, only
 * those at `paths`, below `targets`, or noted earlier.
 */
export function surveyModes(
  { root, folder, gitFolder }: Store,
  index: string,
  isLeftOut: (path: string) => boolean,
  { earlier, paths, targets }: { earlier?: Modes; paths: string[]; targets: string[] },
): Modes {
  const usual = earlier?.usual ?? (statOf(`${gitFolder}/HEAD`)?.mode ?? 0o644) & 0o666;
  const odd = new Map<string, number>();
  let left = MOST_WALKED;
  const visit = (path: string, deep: boolean): void => {
    const info = lstatOf(`${root}/${path}`);
    if (!info?.mode || info.isSymlink || isLeftOut(info.isDirectory ? `${path}/` : path)) return;
    const mode = info.mode & 0o777;
    const isOdd = mode !== usualMode(usual, info.isDirectory || (mode & 0o100) > 0);
    if (info.isFile && isOdd) odd.set(path, mode);
    if (!info.isDirectory) return;
    const names = namesIn(`${root}/${path}`);
    if (isOdd || names.length === 0) odd.set(`${path}/`, mode);
    if (deep) walk(`${path}/`, names);
  };
  const walk = (prefix: string, names: string[]): void => {
    for (const name of names) if (left-- > 0) visit(prefix + name, true);
  };

  const isSmall = (statOf(`${folder}/${index}`)?.size ?? 0) < SMALL_INDEX;
  if (isSmall || targets.includes(".")) walk("", namesIn(root));
  const isWhole = isSmall && left >= 0;
  if (!isWhole) {
    left = MOST_WALKED;
    walk("", targets.filter((path) => path !== "."));
    for (const [path] of earlier?.odd ?? []) visit(path.replace(/\/$/, ""), false);
    for (const path of paths) visit(path, false);
  }
  return { usual, isWhole, odd: [...odd].sort(([a], [b]) => a < b ? -1 : 1) };
}

/** The mode of a file that has none noted. Whoever may read an executable or a folder may run it. */
export function usualMode(usual: number, isExecutable: boolean): number {
  return isExecutable ? usual | (usual & 0o444) >> 2 : usual;
}

/** The names in a folder, apart from git's own. None if it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return Array.from(Deno.readDirSync(folder), ({ name }) => name).filter((n) => n !== ".git");
  } catch {
    return [];
  }
}
