import type { Running } from "../protocol/hook.ts";

// The rest of the timeout is left for starting up, ending processes and answering.
const SHARE_OF_TIMEOUT = 0.8;
const LONGEST_MARGIN_MS = 10_000;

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
