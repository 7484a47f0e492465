import { modifiedAt } from "../../../base/system/files.ts";
import { dirname } from "../../../base/system/paths.ts";
import { DAY, describeDuration, HOUR } from "../../../base/text/duration.ts";
import { count } from "../../../base/text/plain.ts";
import { deliveryTimes, isDue } from "../../../core/delivery/ledger.ts";
import { cliCommand } from "../../../core/project/cli_command.ts";
import { CONFIG_FILE } from "../../../core/project/layout.ts";
import type { TranscriptFile } from "../../../core/protocol/transcript.ts";
import { dataPath } from "../../../core/state/data.ts";
import { sessionStatus } from "../../../core/state/presence.ts";
import { formatOf } from "../../../hosts/transcripts/mod.ts";
import type { Builtin, Situation } from "../reminder.ts";

const IGNORED_AFTER = 3;
const WEEK = 7 * DAY;

/** Earlier sessions are not in the journal yet. */
export const journal: Builtin<object> = {
  id: "journal",
  help: "Earlier sessions are not exported yet. Daily, and weekly once it is ignored.",
  pattern: "relay",
  every: "1d",
  title: "Journal Reminder",
  text: "{sessions} not exported yet.{expiry}\n  {command}\n" +
    `In ${CONFIG_FILE}, journal.autoExport: true does this for you,\n` +
    "and reminders.journal.enabled: false stops this reminder.",
  placeholders: ["count", "sessions", "expiry", "command"],
  options: () => ({}),
  check(situation, options) {
    const { event, project, progress, ledger } = situation;
    const every = options.every ?? (isIgnored(situation) ? "7d" : "1d");
    // Listing the transcripts is slow, so it is done only when it can lead to a message.
    if (!event.attended || !isDue(ledger, { id: "journal", every }, event)) return undefined;
    const folderChangedAt = event.transcriptPath && modifiedAt(dirname(event.transcriptPath));
    const stamp = `${Math.floor(Date.now() / HOUR)}/${folderChangedAt}`;
    if (progress.journalClear === stamp) return [];

    const backlog = (situation.backlog?.(project, event) ?? [])
      .map((file) => ({ ...file, age: Date.now() - (modifiedAt(file.path) ?? 0) }))
      .filter(({ sessionId, age }) => age > DAY || sessionStatus(project, sessionId) !== "running");
    if (backlog.length === 0) {
      progress.journalClear = stamp;
      return [];
    }
    const values = {
      count: backlog.length,
      sessions: count(backlog.length, "session is", "sessions are"),
      expiry: expiryOf(backlog, project.root),
      command: `${cliCommand(project, event.cwd)} journal export --all`,
    };
    return [{ every, values }];
  },
};

// Ignored: its last few deliveries all came after the last export.
function isIgnored({ ledger, event, project }: Situation): boolean {
  const times = deliveryTimes(ledger, { id: "journal", every: "1d" }, event);
  const exportedAt = modifiedAt(dataPath(project, "journal")) ?? 0;
  return times.filter((at) => at > exportedAt).length >= IGNORED_AFTER;
}

// Looking a week ahead gives each transcript a warning even at the weekly pace.
function expiryOf(backlog: (TranscriptFile & { age: number })[], root: string): string {
  return [...new Set(backlog.map(({ host }) => host))].map((host) => {
    const format = formatOf(host);
    const kept = (format?.retentionDays?.(root) ?? Infinity) * DAY;
    const left = backlog.filter((file) => file.host === host).map(({ age }) => kept - age)
      .filter((time) => time <= WEEK).sort((a, b) => a - b);
    if (left.length === 0) return "";
    const when = left[0] < DAY ? "within a day" : `in ${describeDuration(left[0])}`;
    const which = left.length === 1 ? "1 transcript" : `${left.length} transcripts, the first`;
    return `\n${format?.label} will delete ${which} ${when}.`;
  }).join("");
}
