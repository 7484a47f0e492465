import * as z from "zod/mini";
import { option } from "../../core/config/fields.ts";
import type { Section } from "../../core/config/section.ts";
import { BUILTINS } from "./builtin/mod.ts";
import { schemaOf } from "./builtin_schema.ts";
import { customSchema, ESSENTIAL_KEYS } from "./custom_schema.ts";

/** The `reminders` section of the config. */
export const remindersSection: Section<object> = {
  name: "reminders",
  essential: ESSENTIAL_KEYS,
  globs: { "custom.*.when.fileOlder.thanFile": "files", "custom.*.when.fileOlder.path": "guard" },
  schema: () =>
    z.strictObject({
      ...Object.fromEntries(
        BUILTINS.map((builtin) => [builtin.id, schemaOf(builtin)]),
      ),
      custom: option(customSchema(), "The team's own reminders."),
    }),
};
