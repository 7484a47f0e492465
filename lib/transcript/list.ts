import { checkoutsOf } from "../project/checkouts.ts";
import type { Project } from "../project/project.ts";
import type { EventBase } from "../protocol/events.ts";
import type { TranscriptFile } from "../protocol/transcript.ts";
import { TRANSCRIPT_FORMATS } from "../providers/transcripts.ts";

/** The transcripts of the project's sessions in every host. An event shows where its host has them. */
export function listTranscripts(project: Project, event?: EventBase): TranscriptFile[] {
  const checkouts = checkoutsOf(project);
  return TRANSCRIPT_FORMATS.flatMap((format) =>
    format.list(checkouts, format.host === event?.host ? event.transcriptPath : undefined)
  );
}
