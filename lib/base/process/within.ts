// A longer delay overflows the timer, which then fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A promise's value, or undefined if it takes longer than that. */
export async function within<T>(promise: Promise<T>, limitMs?: number): Promise<T | undefined> {
  if (limitMs === undefined) return await promise;
  const late = Promise.withResolvers<undefined>();
  const expire = () => late.resolve(undefined);
  // The first `setTimeout` of a process loads Node's timers, which takes ten times as long as this.
  // The signal keeps the process alive only while it has a listener.
  const signal = AbortSignal.timeout(Math.ceil(Math.max(0, Math.min(limitMs, LONGEST_TIMER_MS))));
  signal.addEventListener("abort", expire);
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    signal.removeEventListener("abort", expire);
  }
}
