// Clocks that are right differ by less than this.
const DRIFT_MS = 60_000;

/** A time in epoch milliseconds, unless it lies ahead and so comes from a wrong clock. */
export function pastTime(time: number | undefined): number | undefined {
  return time !== undefined && time <= Date.now() + DRIFT_MS ? time : undefined;
}
