import { within } from "../../base/process/within.ts";
import type { HookRun } from "./running.ts";

// Long enough to load a module. Even the cheapest timer would cost a hot hook a tenth of its time.
const WITHOUT_TIMER_MS = 8;
const WINDING_UP_MS = 1500;

/** Rejects if the work is not done in time, so that the hook answers before the host gives up. */
export async function withDeadline<T>(work: T | Promise<T>, run: HookRun): Promise<T> {
  if (!(work instanceof Promise)) return work;
  let isSettled = false;
  const settle = () => isSettled = true;
  const settled = work.then(settle, settle);
  for (let turn = 0; turn < 20 && !isSettled; turn++) await undefined;
  const until = performance.now() + WITHOUT_TIMER_MS;
  while (!isSettled && performance.now() < until) {
    await Promise.race([settled, turnOfEventLoop()]);
  }
  if (isSettled || await within(settled, run.timeLeft())) return work;
  // Work that listens to the signal gets a moment to end its processes and say what happened.
  if (run.cancel() && await within(settled, WINDING_UP_MS)) return work;
  throw new Error("The hook did not finish within its timeout");
}

/** Resolves after the event loop has turned, without a timer. */
export function turnOfEventLoop(): Promise<unknown> {
  return Deno.stat("/").catch(() => {});
}
