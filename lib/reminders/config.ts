import * as z from "zod/mini";
import { duration, option } from "../config/fields.ts";
import type { Section } from "../config/section.ts";

/** The `reminders` section of the config. */
export const remindersSection: Section<{ journal?: { enabled?: boolean; every?: string } }> = {
  name: "reminders",
  schema: () =>
    z.strictObject({
      journal: option(
        z.strictObject({
          enabled: option(z.boolean(), "False switches this reminder off."),
          every: option(duration(), 'How often it may come. Default "1d".'),
        }),
        "Sessions that are not exported yet.",
      ),
    }),
};
