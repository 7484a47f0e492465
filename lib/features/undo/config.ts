import * as z from "zod/mini";
import type { Section } from "../../core/config/section.ts";

/** The `undo` section of the config. */
export const undoSection: Section<object> = { name: "undo", schema: () => z.strictObject({}) };
