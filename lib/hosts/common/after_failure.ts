import { stringOf } from "../../base/text/json.ts";
import type { Provider } from "../../core/protocol/provider.ts";
import { FAILURE_EVENT } from "./traits.ts";

/** A provider that takes its host's event for a failed call as PostToolUse, and answers that event. */
export function afterFailure(provider: Provider): Provider {
  return {
    ...provider,
    async parse(name, payload) {
      const event = await provider.parse(name, { ...payload, hook_event_name: "PostToolUse" });
      if (event?.name !== "PostToolUse" || event.tool.kind === "edit") return undefined;
      return { ...event, result: { text: stringOf(payload.error) ?? "", failed: true } };
    },
    format: (name, answer) =>
      provider.format(name, answer)
        .replace('"hookEventName":"PostToolUse"', `"hookEventName":"${FAILURE_EVENT}"`),
  };
}
