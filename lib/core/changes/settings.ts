// Read from the raw config, since hot paths ask. A value that is not valid leaves its default.

import { DAY, parseDuration } from "../../base/text/duration.ts";
import { recordOf, stringOf } from "../../base/text/json.ts";
import { parseSize } from "../../base/text/size.ts";
import { readConfigFile } from "../config/read.ts";
import type { Project } from "../project/project.ts";

/** The `undo` section, with sizes in bytes and times in milliseconds. */
export interface UndoSettings {
  enabled: boolean;
  maxAge: number;
  maxFileSize: number;
}

/** The settings that snapshots follow. */
export function undoSettings(project: Project): UndoSettings {
  const { enabled, maxAge, maxFileSize } = recordOf(readConfigFile(project).sections.undo);
  return {
    enabled: enabled !== false,
    maxAge: parseDuration(stringOf(maxAge) ?? "") ?? 15 * DAY,
    maxFileSize: parseSize(stringOf(maxFileSize) ?? "") ?? 10 * 2 ** 20,
  };
}
