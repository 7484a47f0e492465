import type { LogRecord } from "../../core/state/log.ts";

/** A logged error as "hook: message". A message that begins with the hook's file stands alone. */
export function describeError({ script, source, message }: LogRecord & { kind: "error" }): string {
  const isNamed = script !== undefined && message.split(": ")[0].endsWith(`/${script}`);
  return isNamed ? message : `${script ?? source}: ${message}`;
}
