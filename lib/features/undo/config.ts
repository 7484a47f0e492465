import * as z from "zod/mini";
import { parseSize } from "../../base/text/size.ts";
import { duration, option } from "../../core/config/fields.ts";
import type { Section } from "../../core/config/section.ts";

const SIZE_FIX = 'Write a size with a unit, such as "10MB" or "500KB".';

/** The `undo` section of the config. Hooks read it through `undoSettings`. */
export const undoSection: Section<{ enabled?: boolean; maxAge?: string; maxFileSize?: string }> = {
  name: "undo",
  schema: () =>
    z.strictObject({
      enabled: option(z.boolean(), "False keeps no snapshots to go back to."),
      maxAge: option(duration(), 'When old snapshots go. Default "15d".'),
      maxFileSize: option(
        z.string(SIZE_FIX).check(z.refine((value) => parseSize(value) !== undefined, SIZE_FIX)),
        'A larger file is not saved, and no restore touches it. Default "10MB".',
      ),
    }),
};
