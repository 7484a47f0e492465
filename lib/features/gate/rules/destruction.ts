import type { Run } from "../../../shell/programs/run.ts";
import { isFloating } from "../../../shell/value.ts";
import type { Finding, Surroundings } from "./finding.ts";
import { checkGit } from "./git.ts";
import { checkRemoval, REMOVERS } from "./removal.ts";

/** What the rules on git and on removing object to in a run. */
export function checkDestruction(run: Run, surroundings: Surroundings): Finding[] {
  if (REMOVERS.includes(run.name)) return checkRemoval(run, surroundings);
  if (run.remote) return [];
  if (run.name === "git") return checkGit(run, surroundings);
  // A program that is unknown, as in `$GIT push -f`, matters if its arguments read as git's or rm's.
  const [first = ""] = run.args;
  if (!isFloating(run.name) || !/^([a-z]+|-[rRf]+)$/.test(first)) return [];
  const guess = { ...run, name: first[0] === "-" ? "rm" : "git" };
  return checkDestruction(guess, surroundings)
    .map((finding) => ({ ...finding, asks: true, isGuess: true }));
}
