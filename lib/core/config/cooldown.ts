import { MINUTE, parseDuration } from "../../base/text/duration.ts";
import { recordOf } from "../../base/text/json.ts";
import type { Project } from "../project/project.ts";
import { readConfigFile } from "./read.ts";

/** The least time, in milliseconds, between two Stops that do slow work: `handoff.cooldown`. */
export function cooldownOf(project: Project): number {
  const { cooldown } = recordOf(readConfigFile(project).sections.handoff);
  return (typeof cooldown === "string" ? parseDuration(cooldown) : undefined) ?? 3 * MINUTE;
}
