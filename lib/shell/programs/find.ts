import type { Trace } from "../interpreter/context.ts";
import { asGlob, SOME, STAR } from "../value.ts";

const NARROWS =
  /^-(i?(path|wholename|regex|lname)|[acm](time|min)|[ac]?newer\w*|size|empty|perm|user|group|inum|links|xtype)$/;

/** What a `find` command selects, and what it does with it. */
export interface Find {
  /** Values that stand for the paths that it finds. */
  matches: string[];
  /** Whether it takes its matches from every level below, leaving none out. */
  isDeep: boolean;
  /** The commands that it runs, with `{}` for a path. `-delete` counts as `rm -r {}`. */
  commands: string[][];
}

/** Reads the arguments of `find`. */
export function parseFind(args: string[], trace: Trace): Find {
  let at = 0;
  const starts: string[] = [];
  while (/^-([HLPEXsx]|O\d)$/.test(args[at])) at++;
  while (at < args.length && !/^[-(!]/.test(args[at])) starts.push(args[at++]);

  let names: string[] = [];
  let isNarrowed = false;
  let negatedDepth = 0;
  const commands: string[][] = [];
  for (; at < args.length; at++) {
    const arg = args[at];
    const isNegated = negatedDepth > 0 || args[at - 1] === "!" || args[at - 1] === "-not";
    if (/^-(exec|ok)(dir)?$/.test(arg)) {
      const start = ++at;
      while (at < args.length && args[at] !== ";" && !(args[at] === "+" && args[at - 1] === "{}")) {
        at++;
      }
      commands.push(args.slice(start, at));
    } else if (arg === "-delete") commands.push(["rm", "-r", "{}"]);
    else if (arg === "(" && isNegated) negatedDepth++;
    else if (arg === ")" && negatedDepth > 0) negatedDepth--;
    // The tests before `-prune -o` say what to leave alone.
    else if (arg === "-prune" && /^-or?$/.test(args[at + 1])) [names, isNarrowed] = [[], false];
    else if (isNegated) continue;
    else if (arg === "-name" || arg === "-iname") names.push(asGlob(args[++at] ?? ""));
    else if (NARROWS.test(arg) || (arg === "-type" && args[at + 1] === "l")) isNarrowed = true;
  }
  if (names.length === 0) names = [STAR];
  trace.spend(starts.length * names.length);
  const matches = (starts.length > 0 ? starts : ["."]).flatMap((start) =>
    names.map((name) => `${start}/${name === STAR && isNarrowed ? SOME : name}`)
  );
  const isDeep = !isNarrowed && !args.some((arg) => /^(!|-not|-prune|-maxdepth)$/.test(arg));
  return { matches, isDeep, commands };
}
