import { logError } from "../state/log.ts";
import type { Project } from "../project/project.ts";
import { isRecord } from "../../base/text/json.ts";
import { withDeadline } from "./deadline.ts";
import { messagesAfterFailure } from "./degradation.ts";
import type { EventName, HookEvent } from "../protocol/events.ts";
import { DEFAULT_TIMEOUT, type Feature, type Hook } from "../protocol/hook.ts";
import type { Message } from "../protocol/patterns.ts";

// The rest of the timeout is left for starting up and answering.
const SHARE_OF_TIMEOUT = 0.8;

/** Runs a hook's features in order and collects their messages. One that fails stops no other. */
export async function runFeatures<E extends EventName>(
  hook: Hook<E>,
  event: HookEvent,
  project: Project,
): Promise<Message[]> {
  if ("tool" in event && hook.tools && !hook.matcher && !hook.tools.includes(event.tool.kind)) {
    return [];
  }
  const deadline = performance.now() + (hook.timeout ?? DEFAULT_TIMEOUT) * 1000 * SHARE_OF_TIMEOUT;
  const messages: Message[] = [];
  for (const feature of [hook.run].flat() as Feature<EventName>[]) {
    try {
      const reply = await withDeadline(feature(event, project), deadline - performance.now());
      messages.push(...[reply ?? []].flat().map(checkMessage));
    } catch (error) {
      logError(project, `${event.name}: ${feature.name}`, error);
      messages.push(...messagesAfterFailure(event.name, event, error));
    }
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
