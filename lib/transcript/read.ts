import type { TranscriptEntry, TranscriptFile, TranscriptFormat } from "../protocol/transcript.ts";
import { TRANSCRIPT_FORMATS } from "../providers/transcripts.ts";
import { readJsonLines } from "../system/json_lines.ts";

/** How far a transcript has been read. Reading moves `offset` past each complete record. */
export interface Cursor {
  offset: number;
}

/** The transcript format of a host. */
export function formatOf(host: string): TranscriptFormat | undefined {
  return TRANSCRIPT_FORMATS.find((format) => format.host === host);
}

/** Streams what happened in a session, from the cursor on. A missing transcript is empty. */
export function* readTranscript(
  { host, path }: Pick<TranscriptFile, "host" | "path">,
  cursor: Cursor = { offset: 0 },
): Generator<TranscriptEntry> {
  const format = formatOf(host);
  if (!format) return;
  for (const { record, next } of readJsonLines(path, cursor.offset)) {
    yield* format.entries(record);
    cursor.offset = next;
  }
}
