import { SECOND } from "../../base/text/duration.ts";
import { readConfig } from "../../core/config/section.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { logError } from "../../core/state/log.ts";
import { latestFirst, listTranscripts } from "../../hosts/transcripts/mod.ts";
import { journalSection } from "./config.ts";
import { exportSession } from "./export.ts";

const TIME_AT_START = 2 * SECOND;

/** With `journal.autoExport`, exports the session that ends. */
export function exportAtEnd(event: HookEvent<"SessionEnd">, project: Project): void {
  const { host, sessionId, transcriptPath: path } = event;
  if (path && readConfig(project, journalSection).autoExport) {
    exportSession(project, { host, sessionId, path });
  }
}

/** With `journal.autoExport`, exports what was killed or came before, as far as time allows. */
export function exportAtStart(event: HookEvent<"SessionStart">, project: Project): void {
  if (event.source === "compact" || !readConfig(project, journalSection).autoExport) return;
  const deadline = Date.now() + TIME_AT_START;
  for (const file of latestFirst(listTranscripts(project, event))) {
    if (Date.now() > deadline) return;
    try {
      exportSession(project, file);
    } catch (error) {
      logError(project, "journal", error);
    }
  }
}
