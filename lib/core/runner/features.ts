// Runs a hook's features, each within the time that is left.

import { within } from "../../base/system/clock.ts";
import { messageOf } from "../../base/system/errors.ts";
import { isRecord } from "../../base/text/json.ts";
import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { Project } from "../project/project.ts";
import type { EventName, HookEvent } from "../protocol/events.ts";
import { type Hook, type Running, type TimedFeature, withPermissionFix } from "../protocol/hook.ts";
import { ask, escalate, type Message } from "../protocol/patterns.ts";
import { logError } from "../state/log.ts";

// The rest of the timeout is left for starting up, ending processes and answering.
const SHARE_OF_TIMEOUT = 0.8;
const LONGEST_MARGIN_MS = 10_000;
// Enough for work that waits for nothing outside.
const MICROTASKS = 100;
// Long enough to load a module. Even the cheapest timer would cost a hot hook a tenth of its time.
const WITHOUT_TIMER_MS = 8;
const WINDING_UP_MS = 1500;

/** The time that one hook has, and what its features have decided so far. */
export class HookRun implements Running {
  isDenied = false;
  readonly #deadline: number;
  #controller?: AbortController;

  /** `timeout` is the host's, in seconds. */
  constructor(timeout: number) {
    const whole = timeout * 1000;
    this.#deadline = performance.now() +
      Math.max(whole * SHARE_OF_TIMEOUT, whole - LONGEST_MARGIN_MS);
  }

  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  timeLeft = (): number => Math.max(0, this.#deadline - performance.now());

  /** Fires the signal. Returns whether any feature had asked for it. */
  cancel(): boolean {
    const isHeard = this.#controller !== undefined && !this.#controller.signal.aborted;
    (this.#controller ??= new AbortController()).abort();
    return isHeard;
  }
}

// Rejects if the work is not done in time, so that the hook answers before the host gives up.
async function withDeadline<T>(work: T | Promise<T>, run: HookRun): Promise<T> {
  if (!(work instanceof Promise)) return work;
  let isSettled = false;
  const settle = () => isSettled = true;
  const settled = work.then(settle, settle);
  for (let turn = 0; turn < MICROTASKS && !isSettled; turn++) await undefined;
  const until = performance.now() + WITHOUT_TIMER_MS;
  while (!isSettled && performance.now() < until) {
    await Promise.race([settled, turnOfEventLoop()]);
  }
  if (isSettled || await within(settled, run.timeLeft())) return work;
  // Work that listens to the signal gets a moment to end its processes and say what happened.
  if (run.cancel() && await within(settled, WINDING_UP_MS)) return work;
  throw new Error("The hook did not finish within its timeout");
}

// Resolves after the event loop has turned, without a timer.
function turnOfEventLoop(): Promise<unknown> {
  return Deno.stat("/").catch(() => {});
}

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
      const work = feature(event, project, run);
      const reply = await ("isLoading" in feature ? work : withDeadline(work, run));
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
