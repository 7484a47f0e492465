import { messageOf } from "../../base/system/errors.ts";
import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { EventName, HookEvent } from "../protocol/events.ts";
import { ask, escalate, type Message } from "../protocol/patterns.ts";

/** What a hook says in place of work that failed. `event` is undefined if it could not be read. */
export function messagesAfterFailure(
  name: EventName,
  event: HookEvent | undefined,
  error: unknown,
): Message[] {
  const cause = oneLine(maskSecrets(messageOf(error).slice(0, 2000)), 300);
  if (name === "SessionStart") {
    return [escalate("warn", "hooktalk is degraded", `Part of the session start failed: ${cause}`)];
  }
  if (name !== "PreToolUse") return [];
  if (event?.name === "PreToolUse" && event.tool.kind !== "shell") return [];
  const reason = `hooktalk could not check this call (${cause}). Approve it only if it is safe.`;
  return [ask(reason, { rule: "unjudged" })];
}
