// The clock of a simulation whose date is pinned.

import { envValue } from "./env.ts";

/** The variable that holds how many milliseconds ahead that clock is. */
export const CLOCK_OFFSET = "HOOKTALK_CLOCK_OFFSET";

const RealDate = Date;

/** Sets this process's `Date` that far ahead of the real one. It goes on ticking. */
export function shiftClock(offset: number): void {
  const now = () => RealDate.now() + offset;
  globalThis.Date = offset === 0 ? RealDate : new Proxy(RealDate, {
    construct: (target, args, made) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], made),
    get: (target, key) => key === "now" ? now : Reflect.get(target, key),
  });
}

/** In a simulation with a pinned date, has this process keep that date. */
export function followPinnedDate(): void {
  const offset = envValue("HOOKTALK_SCRATCH") && Number(envValue(CLOCK_OFFSET));
  if (offset) shiftClock(offset);
}
