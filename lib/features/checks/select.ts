// Which checks an occasion calls for. Hot paths ask, so this reads the config as it is written.

import { recordsOf } from "../../base/text/json.ts";
import { readConfigFile } from "../../core/config/read.ts";
import type { Project } from "../../core/project/project.ts";
import type { Occasion } from "./config.ts";

/** A check, valid or not. */
export type Written = { on?: unknown; files?: unknown; cwd?: unknown };

/** The occasions on which a check runs. */
export function occasionsOf({ on = "stop" }: Written): unknown[] {
  return [on].flat();
}

/** The config's checks for any of these occasions, before validation. */
export function writtenChecks(project: Project, ...occasions: Occasion[]): Written[] {
  return recordsOf(readConfigFile(project).sections.checks)
    .filter((check) => occasions.some((on) => occasionsOf(check).includes(on)));
}
