import type { Builtin } from "../reminder.ts";

/** The agent changed a manifest's dependencies, and its lockfile has not followed. */
export const lockfile: Builtin<object> = {
  id: "lockfile",
  pattern: "suggest",
  every: "session",
  title: "Stale Lockfile",
  text: "The dependencies in {manifest} changed, but {lockfile} did not.",
  async check(situation) {
    const isAnyEdited = Object.values(situation.progress.baselines).some((known) => known?.edited);
    return isAnyEdited ? (await import("../baselines.ts")).staleLockfiles(situation) : [];
  },
};
