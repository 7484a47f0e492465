import { statOf } from "../../../base/system/files.ts";
import type { Level } from "../../../core/protocol/patterns.ts";
import type { TranscriptFile } from "../../../core/protocol/transcript.ts";
import { latestFill, loadReader } from "../../../hosts/transcripts/mod.ts";
import type { Progress } from "../progress.ts";
import type { Builtin } from "../reminder.ts";

type Transcript = Pick<TranscriptFile, "host" | "path">;

const ADVICE: Record<Level, string> = {
  info: "There is room to go on.",
  warn: "A good moment to record decisions and compact, or to start a new session.",
  critical: "The host will compact soon. Record what must not be lost, then compact.",
};

/** The context window is filling up. Each level comes once until the next compaction. */
export const capacity: Builtin<Partial<Record<Level, number>>> = {
  id: "capacity",
  pattern: "escalate",
  title: "Context Capacity",
  text: "The context is {percent}% full ({tokens} of {window} tokens).\n{advice}",
  async check({ event, progress }, { info = 60, warn = 80, critical = 90 }) {
    if (!event.transcriptPath) return undefined;
    const transcript = { host: event.host, path: event.transcriptPath };
    const size = statOf(transcript.path)?.size ?? 0;
    const latest = latestFill(transcript, size);
    if (latest?.kind !== "usage") return [];
    const { tokens, window = progress.window } = latest;
    if (!window) return [];
    const used = 100 * tokens / window;
    const level = used >= critical ? "critical" : used >= warn ? "warn" : used >= info && "info";
    if (!level) return [];
    await countCompactions(progress, transcript, size);
    const values = {
      percent: Math.floor(used),
      tokens: withCommas(tokens),
      window: withCommas(window),
      advice: ADVICE[level],
    };
    return [{ level, key: `${level}:${progress.compactions + 1}`, every: "session", values }];
  },
};

// Not every host fires an event after a compaction, but its transcript shows one.
async function countCompactions(
  progress: Progress,
  transcript: Transcript,
  size: number,
): Promise<void> {
  const readTranscript = await loadReader();
  const cursor = { offset: Math.min(progress.compactionOffset ?? size, size) };
  for (const { kind } of readTranscript(transcript, cursor)) {
    if (kind === "compaction") progress.compactions++;
  }
  progress.compactionOffset = cursor.offset;
}

function withCommas(amount: number): string {
  return String(amount).replace(/\B(?=(\d{3})+$)/g, ",");
}
