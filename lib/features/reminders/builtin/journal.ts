import { modifiedAt } from "../../../base/system/files.ts";
import { dirname } from "../../../base/system/paths.ts";
import { HOUR } from "../../../base/text/duration.ts";
import { deliveryTimes, isDue } from "../../../core/delivery/ledger.ts";
import { CONFIG_FILE } from "../../../core/project/layout.ts";
import { dataPath } from "../../../core/state/data.ts";
import type { Builtin, Situation } from "../reminder.ts";

const IGNORED_AFTER = 3;

/** Earlier sessions are not in the journal yet. */
export const journal: Builtin<object> = {
  id: "journal",
  pattern: "relay",
  every: "1d",
  title: "Journal Reminder",
  text: "{sessions} not exported yet.{expiry}\n  {command}\n" +
    `In ${CONFIG_FILE}, journal.autoExport: true does this for you,\n` +
    "and reminders.journal.enabled: false stops this reminder.",
  async check(situation, options) {
    const { event, progress, ledger } = situation;
    const every = options.every ?? (isIgnored(situation) ? "7d" : "1d");
    // Listing the transcripts is slow, so it is done only when it can lead to a message.
    if (!event.attended || !isDue(ledger, { id: "journal", every }, event)) return undefined;
    const folderChangedAt = event.transcriptPath && modifiedAt(dirname(event.transcriptPath));
    const stamp = `${Math.floor(Date.now() / HOUR)}/${folderChangedAt}`;
    if (progress.journalClear === stamp) return [];

    const values = await (await import("./journal_backlog.ts")).describeBacklog(situation);
    if (!values) progress.journalClear = stamp;
    return values ? [{ every, values }] : [];
  },
};

// Ignored: its last few deliveries all came after the last export.
function isIgnored({ ledger, event, project }: Situation): boolean {
  const times = deliveryTimes(ledger, { id: "journal", every: "1d" }, event);
  const exportedAt = modifiedAt(dataPath(project, "journal")) ?? 0;
  return times.filter((at) => at > exportedAt).length >= IGNORED_AFTER;
}
