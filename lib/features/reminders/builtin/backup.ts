import { modifiedAt } from "../../../base/system/files.ts";
import { resolveUserPath } from "../../../base/system/user_path.ts";
import { DAY, describeDuration } from "../../../base/text/duration.ts";
import { duration, durationOr, option, text } from "../../../core/config/fields.ts";
import { mainCheckoutOf } from "../../../core/project/project.ts";
import type { Builtin } from "../reminder.ts";

/** The file that a backup job touches is missing or too old. */
export const backup: Builtin<{ marker?: string; maxAge?: string }> = {
  id: "backup",
  help: "The backup is missing or too old. Silent until a marker is set.",
  pattern: "relay",
  every: "1d",
  title: "Stale Backup",
  text: "The backup marker {marker} {status}. A backup is expected every {maxAge}.",
  placeholders: ["marker", "status", "maxAge"],
  options: () => ({
    marker: option(text(), "The file or folder that each backup touches."),
    maxAge: option(duration(), 'Its greatest age. Default "2d".'),
  }),
  check({ project }, { marker, maxAge }) {
    if (!marker) return [];
    // A marker is not committed, so a linked worktree has none of its own.
    const changedAt = modifiedAt(resolveUserPath(mainCheckoutOf(project.kitRoot), marker));
    const limit = durationOr(maxAge, 2 * DAY);
    const age = Date.now() - (changedAt ?? -Infinity);
    if (age <= limit) return [];
    const status = changedAt === undefined ? "is missing" : `is ${describeDuration(age)} old`;
    return [{ values: { marker, status, maxAge: describeDuration(limit) } }];
  },
};
