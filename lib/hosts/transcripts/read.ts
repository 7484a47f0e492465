import { readJsonLines } from "../../base/system/json_lines.ts";
import type {
  TranscriptEntry,
  TranscriptFile,
  TranscriptFormat,
} from "../../core/protocol/transcript.ts";
import { TRANSCRIPT_FORMATS } from "./formats.ts";
import { repeatFinder } from "./repeats.ts";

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
  // A compaction waits for the end of its copies, so that the cursor never rests among them.
  let waiting: TranscriptEntry[] | undefined;
  const isRepeat = repeatFinder(format, path, cursor.offset);
  let isAmongRepeats = false;
  for (const { record, next } of readJsonLines(path, cursor.offset)) {
    if (waiting && format.isCopy?.(record)) continue;
    if (waiting) yield* waiting;
    const entries = format.entries(record);
    const id = entries.length > 0 && format.idOf?.(record);
    if (id) isAmongRepeats = isRepeat(id, entries[0].at);
    // Nor does it rest after a repeat, whose old time would mislead the next read.
    if (isAmongRepeats && (id || entries.length === 0)) continue;
    waiting = format.isCopy && entries.some(({ kind }) => kind === "compaction")
      ? entries
      : undefined;
    if (waiting) continue;
    yield* entries;
    cursor.offset = next;
  }
}
