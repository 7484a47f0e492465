import * as z from "zod/mini";
import { option } from "../config/fields.ts";
import type { Section } from "../config/section.ts";

/** The `context` section of the config. */
export const contextSection: Section<{ budgetTokens?: number }> = {
  name: "context",
  schema: () =>
    z.strictObject({
      budgetTokens: option(z.int().check(z.minimum(0)), "The size of the packet. Default 4000."),
    }),
};

/** The sections that shape what carries over between sessions. */
export const CONTINUITY_SECTIONS: Section<object>[] = [contextSection];
