import * as z from "zod/mini";
import { duration, option } from "../../core/config/fields.ts";
import type { Section } from "../../core/config/section.ts";

/** The `handoff` section of the config. */
export const handoffSection: Section<{ cooldown?: string }> = {
  name: "handoff",
  schema: () =>
    z.strictObject({
      cooldown: option(duration(), 'The least time between two saves at Stop. Default "3m".'),
    }),
};
