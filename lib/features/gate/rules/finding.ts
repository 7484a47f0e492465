import { shortenPath } from "../../../base/system/paths.ts";
import { oneLine } from "../../../base/text/plain.ts";
import type { Places } from "../../../core/project/places.ts";
import type { Disk } from "../../../shell/disk.ts";
import { type Run, wordsOf } from "../../../shell/programs/run.ts";
import { shown } from "../../../shell/value.ts";
import type { BuiltinRule } from "../config.ts";

/** What the rules know besides the call. */
export interface Surroundings {
  places: Places;
  disk: Disk;
}

/** What a built-in rule objects to. */
export interface Finding {
  rule: BuiltinRule;
  /** What is wrong, as the end of a sentence that starts with the command, and what to do. */
  problem: string;
  /** A borderline case, which asks even where the rule denies. */
  asks?: boolean;
}

/** A command for a reader. */
export function showCommand(words: string[], limit = 160): string {
  const quoted = words.slice(0, limit).map((word) => shown(word.slice(0, limit * 2)))
    .map((word) => /^\S+$/.test(word) ? word : `'${word}'`);
  return oneLine(quoted.join(" "), limit);
}

/** A run for a reader: as it was written, unless that hides which program it is. */
export function showRun(run: Run): string {
  const { written, name } = run;
  return written?.split(" ", 1)[0].includes(name)
    ? oneLine(shown(written), 160)
    : showCommand(wordsOf(run));
}

/** A path for a reader: relative if it is in the project. */
export function showPath(path: string, { root }: Places): string {
  return oneLine(shown(path === root ? path : shortenPath(root, path.slice(0, 1000))));
}
