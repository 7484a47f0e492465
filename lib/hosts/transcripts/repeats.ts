import { readJsonLines } from "../../base/system/json_lines.ts";
import type { TranscriptFormat } from "../../core/protocol/transcript.ts";

const NEARBY_BYTES = 2 ** 16;

/**
 * For a read that starts at `offset`: tells whether a record, by its id and time, has been in the
 * transcript before. A copy keeps its original's time, so all that lies before the offset is read
 * only when a record is no later than those just before it.
 */
export function repeatFinder(
  format: TranscriptFormat,
  path: string,
  offset: number,
): (id: string, at: string | undefined) => boolean {
  const seen = new Set<string>();
  let knownFrom = offset;
  let latest = -Infinity;
  const learnFrom = (start: number) => {
    for (const { record, next } of readJsonLines(path, knownFrom = Math.max(0, start))) {
      if (next > offset) break;
      const id = format.idOf?.(record);
      if (!id) continue;
      seen.add(id);
      latest = Math.max(latest, Date.parse(format.entries(record)[0]?.at ?? "") || -Infinity);
    }
  };
  return (id, at) => {
    // One record can be larger than what is looked at, so look further until one has told a time.
    for (let reach = NEARBY_BYTES; knownFrom > 0 && latest === -Infinity; reach *= 8) {
      learnFrom(offset - reach);
    }
    if (knownFrom > 0 && !seen.has(id) && !(Date.parse(at ?? "") > latest)) learnFrom(0);
    return seen.size === seen.add(id).size;
  };
}
