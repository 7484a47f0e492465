import * as z from "zod/mini";
import { duration, durationOr, option } from "../config/fields.ts";
import { readConfig } from "../config/read.ts";
import type { Section } from "../config/section.ts";
import type { Project } from "../project/project.ts";
import { MINUTE } from "../text/duration.ts";

/** The `handoff` section of the config. */
export const handoffSection: Section<{ cooldown?: string }> = {
  name: "handoff",
  schema: () =>
    z.strictObject({
      cooldown: option(duration(), 'The least time between two saves at Stop. Default "3m".'),
    }),
};

/** The least time, in milliseconds, between two Stops that do slow work. */
export function cooldownOf(project: Project): number {
  return durationOr(readConfig(project, handoffSection).cooldown, 3 * MINUTE);
}
