import { findUp } from "../../../base/system/paths.ts";
import type { Disk } from "../../../shell/disk.ts";
import { isFloating } from "../../../shell/value.ts";

const LONGEST_PATH = 1000;

/** `findUp` for a path from a command line, which may be unknown or absurdly long. */
export function nearestFolder(path: string, test: (folder: string) => boolean): string | undefined {
  return isFloating(path) || path.length > LONGEST_PATH ? undefined : findUp(path, test);
}

/** The git checkout that holds a path. */
export function checkoutAt(path: string, disk: Disk): string | undefined {
  return nearestFolder(path, (folder) => Boolean(disk.stat(`${folder}/.git`)));
}
