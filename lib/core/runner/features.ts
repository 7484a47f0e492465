import { isRecord } from "../../base/text/json.ts";
import { withPermissionFix } from "../project/permission_fix.ts";
import type { Project } from "../project/project.ts";
import type { EventName, HookEvent } from "../protocol/events.ts";
import type { Hook, TimedFeature } from "../protocol/hook.ts";
import type { Message } from "../protocol/patterns.ts";
import { logError } from "../state/log.ts";
import { withDeadline } from "./deadline.ts";
import { messagesAfterFailure } from "./degradation.ts";
import { HookRun } from "./running.ts";

/** Runs a hook's features in order and collects their messages. One that fails stops no other. */
export async function runFeatures<E extends EventName>(
  hook: Hook<E>,
  event: HookEvent,
  project: Project,
  { timeout, canAsk }: { timeout: number; canAsk: boolean },
): Promise<Message[]> {
  if ("tool" in event && hook.tools && !hook.matcher && !hook.tools.includes(event.tool.kind)) {
    return [];
  }
  const run = new HookRun(timeout);
  const messages: Message[] = [];
  for (const feature of [hook.run].flat() as TimedFeature<EventName>[]) {
    try {
      const reply = await withDeadline(feature(event, project, run), run);
      messages.push(...[reply ?? []].flat().map(checkMessage));
    } catch (thrown) {
      const error = withPermissionFix(thrown, project);
      logError(project, `${event.name}: ${feature.name}`, error);
      if (!("isBestEffort" in feature)) {
        messages.push(...messagesAfterFailure(event.name, event, error));
      }
    }
    run.isDenied = messages.some((m) => m.pattern === "gate" && (m.verdict === "deny" || !canAsk));
  }
  return messages;
}

// `deno run` checks no types, so a hook can return anything.
function checkMessage(value: unknown): Message {
  if (isRecord(value) && typeof value.pattern === "string") {
    const body = value.pattern === "gate" ? value.reason : value.text;
    if (value.pattern === "silent" || typeof body === "string") return value as unknown as Message;
  }
  throw new Error("A hook must return messages made by deny(), relay() and the other patterns");
}
