import * as z from "zod/mini";
import { DAY, parseDuration } from "../../base/text/duration.ts";
import { recordOf } from "../../base/text/json.ts";
import { MAX_FILE_SIZE } from "../../core/changes/watch.ts";
import { duration, option } from "../../core/config/fields.ts";
import { readConfigFile } from "../../core/config/read.ts";
import type { Section } from "../../core/config/section.ts";
import type { Project } from "../../core/project/project.ts";

const SIZE_FIX = 'Write a size with a unit, such as "10MB" or "500KB".';
const UNITS = ["b", "kb", "mb", "gb"];

/** The `undo` section of the config. Hooks read it through `undoSettings`. */
export const undoSection: Section<{ enabled?: boolean; maxAge?: string; maxFileSize?: string }> = {
  name: "undo",
  schema: () =>
    z.strictObject({
      enabled: option(z.boolean(), "False keeps no snapshots to go back to."),
      maxAge: option(duration(), 'When old snapshots go. Default "15d".'),
      maxFileSize: option(
        z.string(SIZE_FIX).check(z.refine((value) => parseSize(value) !== undefined, SIZE_FIX)),
        'A larger file is only kept from a removal, by a hard link. Default "10MB".',
      ),
    }),
};

/** The `undo` section, with sizes in bytes and times in milliseconds. */
export interface UndoSettings {
  enabled: boolean;
  maxAge: number;
  maxFileSize: number;
}

/** The settings that snapshots follow. Hot paths ask, so a value that is not valid leaves its default. */
export function undoSettings(project: Project): UndoSettings {
  const { enabled, maxAge, maxFileSize } = recordOf(readConfigFile(project).sections.undo);
  return {
    enabled: enabled !== false,
    maxAge: (typeof maxAge === "string" ? parseDuration(maxAge) : undefined) ?? 15 * DAY,
    maxFileSize: (typeof maxFileSize === "string" ? parseSize(maxFileSize) : undefined) ??
      MAX_FILE_SIZE,
  };
}

// Reads "10MB" or "512 kb" as bytes, at 1,024 a step. Undefined if it is not a size.
function parseSize(text: string): number | undefined {
  const [, amount, unit] = /^\s*(\d+(?:\.\d+)?)\s*([kmg]?b)\s*$/.exec(text.toLowerCase()) ?? [];
  return unit ? Math.round(Number(amount) * 1024 ** UNITS.indexOf(unit)) : undefined;
}
