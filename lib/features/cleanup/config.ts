import * as z from "zod/mini";
import { duration, option } from "../../core/config/fields.ts";
import type { Section } from "../../core/config/section.ts";

/** The `cleanup` section of the config. */
export const cleanupSection: Section<{ maxAge?: string }> = {
  name: "cleanup",
  schema: () =>
    z.strictObject({
      maxAge: option(duration(), 'When unused files in .hooktalk/state/ go. Default "15d".'),
    }),
};
