import * as z from "zod/mini";
import { option } from "../../core/config/fields.ts";
import type { Section } from "../../core/config/section.ts";

/** The `journal` section of the config. */
export const journalSection: Section<{ autoExport?: boolean }> = {
  name: "journal",
  schema: () =>
    z.strictObject({
      autoExport: option(z.boolean(), "Export each session when it ends. Default false."),
    }),
};
