import * as z from "zod/mini";
import type { Section } from "../../core/config/section.ts";

/** The `checks` section of the config. */
export const checksSection: Section<object> = { name: "checks", schema: () => z.strictObject({}) };
