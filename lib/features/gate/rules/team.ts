// The team's own rules.

import { recordOf } from "../../../base/text/json.ts";
import { oneLine } from "../../../base/text/plain.ts";
import { ask, deny, type Gate } from "../../../core/protocol/patterns.ts";
import type { Reach } from "../../../shell/effects.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { readRule, stringsIn } from "../config.ts";
import { matchesCommand, namesProgram, withHome } from "./command_pattern.ts";
import { showCommand, showPath, showRun, type Surroundings } from "./finding.ts";
import { globTarget, matchesPath } from "./path_pattern.ts";

const MOST_COMPARISONS = 300_000;

/**
 * Judges a call by rules as they stand in the file. Only a rule that matches is validated, so
 * rules about other programs and files cost next to nothing.
 */
export function checkTeamRules(
  rules: unknown[],
  { runs, reaches, problems }: { runs: Run[]; reaches: Reach[]; problems: Set<string> },
  surroundings: Surroundings,
): Gate[] {
  if (rules.length === 0) return [];
  const names = [...new Set(runs.map(({ name }) => name))];
  const files = reaches.flatMap(({ kind, paths, tree = false, words }) =>
    paths.map((path) => ({ kind, words, target: globTarget(path, tree, surroundings) }))
  );
  let left = MOST_COMPARISONS;

  const offenceOf = (
    rule: Record<string, unknown>,
  ): { part: string; isSure: boolean; isCommand?: true } | undefined => {
    const commands = stringsIn(rule.command);
    let doubtful: Run | undefined;
    for (const run of commands.some((pattern) => namesProgram(pattern, names)) ? runs : []) {
      if ((left -= 4 + run.args.length) < 0) break;
      const match = matchesList(
        commands,
        (pattern) => matchesCommand(withHome(pattern, surroundings.places.home), run),
      );
      if (match === true) {
        return { part: `\`${showRun(run)}\``, isSure: true, isCommand: true };
      }
      if (match) doubtful = run;
    }
    for (const { kind, words, target } of files) {
      if (left-- < 0) break;
      if (!rule[kind] || !matchesList(stringsIn(rule[kind]), (glob) => matchesPath(glob, target))) {
        continue;
      }
      const by = words.length > 0 ? `\`${showCommand(words)}\`` : "This call";
      const verb = kind === "read" ? "reads" : "changes";
      return {
        part: `${by} ${verb} ${showPath(target.absolute, surroundings.places)}`,
        isSure: true,
      };
    }
    return doubtful &&
      { part: `\`${showRun(doubtful)}\` may be a command that the team restricts`, isSure: false };
  };

  const gates = rules.flatMap((raw, at) => {
    const offence = offenceOf(recordOf(raw));
    const rule = offence && readRule(raw, at);
    if (!rule || rule.strangeKey) return [];
    const advice = rule.reason ??
      "The team does not want this done by an agent. Ask the user how to go on.";
    const id = oneLine(rule.id, 80);
    const gate = offence.isSure && rule.decision === "deny" ? deny : ask;
    const ruling = gate === deny ? " is not allowed" : " needs the user's approval";
    const fact = offence.part + (offence.isCommand ? ruling : "");
    return [gate(`hooktalk rule "${id}": ${fact}. ${advice}`, { rule: id })];
  });
  if (left < 0) problems.add("it is too large to compare with the team's rules");
  return gates;
}

// A pattern that starts with "!" takes back what the others match.
function matchesList<T>(
  patterns: string[],
  matches: (pattern: string) => T | boolean,
): T | boolean {
  const results = patterns.filter((pattern) => pattern[0] !== "!").map(matches).filter(Boolean);
  if (results.length === 0) return false;
  if (patterns.some((pattern) => pattern[0] === "!" && matches(pattern.slice(1)) === true)) {
    return false;
  }
  return results.includes(true) || results[0];
}
