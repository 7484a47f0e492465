import * as z from "zod/mini";
import { duration, option } from "../config/fields.ts";
import type { Section } from "../config/section.ts";

/** The `cleanup` section of the config. */
export const cleanupSection: Section<{ maxAge?: string }> = {
  name: "cleanup",
  schema: () =>
    z.strictObject({
      maxAge: option(duration(), 'When unused files in .hooktalk/state/ go. Default "15d".'),
    }),
};
