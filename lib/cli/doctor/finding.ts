const FIX_OPENINGS =
  "Add|Correct|Did you mean|Give|Make|Narrow|Put|Remove|Save|Use|Widen|Wrap|Write";

/** Something that `doctor` found. A fault keeps a hook from doing its job; a warning may. */
export interface Finding {
  level: "fault" | "warning";
  /** Names the kind of finding, for scripts. */
  check: string;
  message: string;
  fix: string;
}

/** The fix for the kit's own files. */
export const REINSTALL = "Run hooktalk's install.ts in this repo. It keeps your config and data.";

/** A finding that makes `doctor` exit 1. */
export function fault(check: string, message: string, fix: string): Finding {
  return { level: "fault", check, message, fix };
}

/** A finding that is worth a look. */
export function warning(check: string, message: string, fix: string): Finding {
  return { level: "warning", check, message, fix };
}

/** A fault from a problem that is told as "Cause. Fix.", or else with the `fallback` fix. */
export function faultFrom(check: string, problem: string, fallback: string): Finding {
  const parts = new RegExp(`^(.*?\\.) ((?:${FIX_OPENINGS})\\b.*)`, "s").exec(problem);
  return parts ? fault(check, parts[1], parts[2]) : fault(check, problem, fallback);
}
