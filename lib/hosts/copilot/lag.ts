// Copilot CLI writes its transcript about 100 ms late, so a hook can run before its cause is there.

import { pause } from "../../base/system/stdio.ts";
import { peek } from "../common/peek.ts";

type Payload = Record<string, unknown>;

const PATIENCE_MS = 1000;
const STOP_HOOK = '"hookType":"agentStop"';

/** The end of the transcript, once it has the record of the hook that is now running. */
export function caughtUpTail({ transcript_path: path, timestamp }: Payload): string {
  const firedAt = Date.parse(String(timestamp));
  for (;; pause(10)) {
    const tail = peek(path, "tail");
    const isWaiting = Math.abs(Date.now() - firedAt) < PATIENCE_MS;
    if (tail === "" || !isWaiting || tail.includes(`"timestamp":${firedAt}`)) return tail;
  }
}

/** Whether a prompt is only the reason with which a Stop hook forced another turn. */
export function isContinuation(prompt: string, payload: Payload): boolean {
  const lastStopIn = (tail: string) => tail.slice(tail.lastIndexOf(STOP_HOOK)).split("\n", 1)[0];
  let stop = lastStopIn(peek(payload.transcript_path, "tail"));
  // Only when the Stop hooks' answer is still unwritten is there anything to wait for.
  if (stop.startsWith(`${STOP_HOOK},"input"`)) stop = lastStopIn(caughtUpTail(payload));
  return stop.includes(`"reason":${JSON.stringify(prompt)}`);
}
