// The prompt that began a turn. The prompt hook stores none, so it comes from the transcript.

import { modifiedAt, statOf } from "../../base/system/files.ts";
import { readJsonLines } from "../../base/system/json_lines.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { turnCounter } from "../../core/state/turn.ts";
import { formatOf } from "../../hosts/transcripts/mod.ts";

const TAILS = [2 ** 16, 2 ** 19, 2 ** 22];
// A host may note a prompt's time before it runs the prompt hook.
const SLACK_MS = 10_000;

/** The turn's typed prompt, which is later than `after`. Undefined if the transcript lags. */
export function promptOf(event: HookEvent, project: Project, after: number): string | undefined {
  const { host, transcriptPath: path = "" } = event;
  const [format, size] = [formatOf(host), statOf(path)?.size];
  const began = modifiedAt(turnCounter(project, event.sessionId));
  if (!format || !size || !began) return;
  for (const tail of TAILS) {
    const last = readJsonLines(path, Math.max(0, size - tail))
      .flatMap(({ record }) => format.entries(record))
      .filter((entry) => entry.kind === "prompt").toArray().at(-1);
    if (!last && tail < size) continue;
    return Date.parse(last?.at ?? "") > Math.max(after, began - SLACK_MS) ? last?.text : undefined;
  }
}
