// Which turns have been taken back. A line in the record would make its session the latest one.

import { quietly } from "../../base/system/errors.ts";
import { modifiedAt } from "../../base/system/files.ts";
import type { Project } from "../project/project.ts";
import { dataPath, writeData } from "../state/data.ts";

const REVERTED = "state/reverted";

/** Notes that a turn has been taken back. If that fails, the revert still stands. */
export function markReverted(project: Project, turn: string): void {
  quietly(() => writeData(project, `${REVERTED}/${turn}`, ""));
}

/** When a turn was last taken back, in epoch milliseconds. */
export function revertedAt(project: Project, turn: string): number | undefined {
  return modifiedAt(dataPath(project, `${REVERTED}/${turn}`));
}
