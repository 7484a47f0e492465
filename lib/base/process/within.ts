// A longer delay overflows the timer, which then fires at once.
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A promise's value, or undefined if it takes longer than that. */
export async function within<T>(promise: Promise<T>, limitMs?: number): Promise<T | undefined> {
  if (limitMs === undefined) return await promise;
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => late.resolve(undefined), Math.min(limitMs, LONGEST_TIMER_MS));
  try {
    return await Promise.race([promise, late.promise]);
  } finally {
    clearTimeout(timer);
  }
}
