import * as z from "zod/mini";
import { duration, durationOr, option } from "../../core/config/fields.ts";
import { readConfig } from "../../core/config/read.ts";
import type { Section } from "../../core/config/section.ts";
import type { Project } from "../../core/project/project.ts";
import { MINUTE } from "../../base/text/duration.ts";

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
