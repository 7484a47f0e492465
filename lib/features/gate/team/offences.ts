// The team's own rules, as they stand in the file. Only one that matches is validated later, so
// rules about other programs and files cost next to nothing.

import { typedForms } from "../../../base/text/as_typed.ts";
import { recordOf } from "../../../base/text/json.ts";
import type { Effects } from "../../../shell/effects.ts";
import { adds, rewriteOf } from "../rules/additions.ts";
import { type Call, isUnnamed, type Part, type Surroundings } from "../rules/finding.ts";
import { globTarget, matchesList, matchesPath, matchesTool } from "../rules/path_pattern.ts";
import { PLACE_KEYS, stringsIn } from "../settings.ts";

const MOST_COMPARISONS = 300_000;

type Rule = Record<string, unknown>;

/** A part of a call that one of a rule's keys matches. */
export interface Match extends Part {
  key: "command" | "read" | "write" | "tool";
  /** False if that depends on a word that the gate cannot know. */
  isSure: boolean;
  /** The text of `content` that it adds. */
  added?: string;
  branch?: string;
}

/** A match, with its rule and that rule's place in the list. */
export type Offence = Match & { rule: Rule; index: number };

/** The comparisons that may still be made for one call. */
export interface Budget {
  left: number;
}

/** Each rule's first match in a call. `problem` is why not all of it could be compared. */
export async function findOffences(
  rules: unknown[],
  call: Call,
  effects: Effects,
  surroundings: Surroundings,
): Promise<{ offences?: Offence[]; problem?: string }> {
  const budget = { left: MOST_COMPARISONS };
  const commandMatches = effects.runs.length > 0 && rules.some((rule) => recordOf(rule).command)
    ? (await import("./commands.ts")).commandMatcher(effects.runs, budget, surroundings)
    : () => [];
  const fileMatches = fileMatcher(call, effects, budget, surroundings);
  const offences: Offence[] = [];
  for (const [index, rule] of rules.map(recordOf).entries()) {
    let matches = [
      ...commandMatches(rule),
      ...fileMatches(rule),
      ...rule.tool === undefined ? [] : toolMatches(rule, call),
    ];
    if (matches.length > 0 && rule.branch !== undefined) {
      const { onBranches } = await import("./branches.ts");
      matches = onBranches(stringsIn(rule.branch), matches, call, effects.runs, surroundings);
    }
    // In a script on disk, what the gate cannot know passes.
    const match = matches.find(({ isSure }) => isSure) ?? matches.findLast(({ run }) => !run?.via);
    if (match) offences.push({ ...match, rule, index });
  }
  const problem = budget.left < 0 ? "it is too large to compare with the team's rules" : undefined;
  return { offences, problem };
}

/** The match, if the rule has no `content` or one of its texts passes the test. */
export function withContent(rule: Rule, match: Match, isAdded: (text: string) => boolean): Match[] {
  if (rule.content === undefined) return [match];
  const added = stringsIn(rule.content).flatMap(typedForms).find(isAdded);
  return added === undefined ? [] : [{ ...match, added }];
}

function fileMatcher(
  call: Call,
  { reaches, disk }: Effects,
  budget: Budget,
  surroundings: Surroundings,
): (rule: Rule) => Match[] {
  // A generator is how a guarded file is meant to change, so scripts on disk are left alone.
  const files = reaches.filter((reach) =>
    !reach.run?.via && !reach.run?.remote && !isUnnamed(reach)
  ).flatMap((reach) =>
    reach.paths.map((path) => ({
      reach,
      target: globTarget(path, reach.tree ?? false, surroundings),
    }))
  );
  return (rule) => {
    const isContentAlone = rule.content !== undefined &&
      PLACE_KEYS.every((key) => rule[key] === undefined);
    const globs = {
      read: stringsIn(rule.read),
      write: stringsIn(isContentAlone ? "**" : rule.write),
    };
    return files.flatMap(({ reach, target }) => {
      const { kind, run, words } = reach;
      if (globs[kind].length === 0 || budget.left-- < 0) return [];
      if (!matchesList(globs[kind], (glob) => matchesPath(glob, target))) return [];
      // Copying a new file into a folder leaves what is there as it was.
      const found = rule.existing === true && disk.stat(target.absolute);
      if (rule.existing === true && (!found || found.isDirectory && !target.tree)) return [];
      const rewrite = rule.content !== undefined && kind === "write" &&
        rewriteOf(reach, call, disk);
      const match = { key: kind, isSure: true, run, words, path: target.absolute };
      return withContent(rule, match, (text) => Boolean(rewrite && adds(rewrite, text)));
    });
  };
}

function toolMatches(rule: Rule, call: Call): Match[] {
  if (!matchesList(stringsIn(rule.tool), (glob) => matchesTool(glob, call))) return [];
  const isAdded = (text: string) =>
    call.edits?.some(({ before = "", after }) => adds({ before, after }, text)) ??
      JSON.stringify(call.input ?? "").includes(JSON.stringify(text).slice(1, -1));
  return withContent(rule, { key: "tool", isSure: true }, isAdded);
}
