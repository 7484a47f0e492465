import { DAY, describeDuration } from "../../../base/text/duration.ts";
import { durationOr } from "../../../core/config/fields.ts";
import { mainCheckoutOf } from "../../../core/project/project.ts";
import { changedAt } from "../changed_at.ts";
import type { Builtin } from "../reminder.ts";

/** The file that a backup job touches is missing or too old. */
export const backup: Builtin<{ marker?: string; maxAge?: string }> = {
  id: "backup",
  pattern: "relay",
  every: "1d",
  title: "Stale Backup",
  text: "The backup marker {marker} {status}. A backup is expected every {maxAge}.",
  async check({ project }, { marker, maxAge }) {
    if (!marker) return [];
    // A marker is not committed, so a linked worktree has none of its own.
    const at = await changedAt(mainCheckoutOf(project.kitRoot), marker);
    const limit = durationOr(maxAge, 2 * DAY);
    const age = Date.now() - (at ?? -Infinity);
    if (age <= limit) return [];
    const status = at === undefined ? "is missing" : `is ${describeDuration(age)} old`;
    return [{ values: { marker, status, maxAge: describeDuration(limit) } }];
  },
};
