import { modifiedAt } from "../../../base/system/files.ts";
import { DAY, describeDuration } from "../../../base/text/duration.ts";
import { count } from "../../../base/text/plain.ts";
import { cliCommand } from "../../../core/project/cli_command.ts";
import type { TranscriptFile } from "../../../core/protocol/transcript.ts";
import { sessionStatus } from "../../../core/state/presence.ts";
import { formatOf } from "../../../hosts/transcripts/mod.ts";
import type { Finding, Situation } from "../reminder.ts";

const WEEK = 7 * DAY;

/** The values for the journal reminder's wording. Undefined if every ended session is exported. */
export async function describeBacklog(
  { event, project, loadBacklog }: Situation,
): Promise<Finding["values"]> {
  const unexported = (await loadBacklog?.())?.(project, event) ?? [];
  const backlog = unexported
    .map((file) => ({ ...file, age: Date.now() - (modifiedAt(file.path) ?? 0) }))
    .filter(({ sessionId, age }) => age > DAY || sessionStatus(project, sessionId) !== "running");
  if (backlog.length === 0) return undefined;
  return {
    count: backlog.length,
    sessions: count(backlog.length, "session is", "sessions are"),
    expiry: expiryOf(backlog, project.root),
    command: `${cliCommand(project, event.cwd)} journal export --all`,
  };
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
