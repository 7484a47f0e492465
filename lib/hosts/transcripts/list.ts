import { modifiedAt } from "../../base/system/files.ts";
import { checkoutsOf } from "../../core/project/checkouts.ts";
import type { Project } from "../../core/project/project.ts";
import type { EventBase } from "../../core/protocol/events.ts";
import type { TranscriptFile, TranscriptFilter } from "../../core/protocol/transcript.ts";
import { TRANSCRIPT_FORMATS } from "./formats.ts";

/** The transcripts of the project's sessions in every host. An event shows where its host has them. */
export function listTranscripts(
  project: Project,
  event?: EventBase,
  wanted: TranscriptFilter = () => true,
): TranscriptFile[] {
  const checkouts = checkoutsOf(project);
  return TRANSCRIPT_FORMATS.flatMap((format) =>
    format.list(checkouts, format.host === event?.host ? event.transcriptPath : undefined, wanted)
  ).filter(wanted);
}

/** Transcripts in the order of their last change, the latest first. */
export function latestFirst(files: TranscriptFile[]): TranscriptFile[] {
  return files.map((file) => ({ file, at: modifiedAt(file.path) ?? 0 }))
    .sort((a, b) => b.at - a.at).map(({ file }) => file);
}
