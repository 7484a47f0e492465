import type { EventName, HookEvent } from "../../core/protocol/events.ts";
import { eventFromPayload } from "../../core/protocol/payload.ts";
import { resultText } from "../common/live_call.ts";
import { launcherParent } from "../common/traits.ts";
import { hookFiles } from "../hook_files.ts";
import { vscodeToolCall } from "./tools.ts";

/** Reads a payload of VS Code, which has spelt its common fields in two ways. */
export function vscodeEvent(
  event: EventName,
  payload: Record<string, unknown>,
  contextLimit: number,
): HookEvent | undefined {
  if ((payload.hook_event_name ?? payload.hookEventName ?? event) !== event) return undefined;
  const fields = {
    ...payload,
    session_id: payload.session_id ?? payload.sessionId,
    source: "startup",
    // The kit has no reader for this host's transcripts.
    transcript_path: undefined,
  };
  return eventFromPayload(event, fields, {
    host: "vscode",
    attended: true,
    contextLimit,
    hostPid: launcherParent(),
    toolCall: vscodeToolCall,
    resultOf: () => ({ text: resultText(payload.tool_response) }),
    hookFiles,
    isTyped: () => true,
  });
}
