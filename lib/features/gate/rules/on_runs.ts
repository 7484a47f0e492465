// The built-in rules on the programs that a line runs.

import { isWithin } from "../../../base/system/paths.ts";
import { recordOf } from "../../../base/text/json.ts";
import type { Effects } from "../../../shell/effects.ts";
import { specOf } from "../../../shell/programs/accesses.ts";
import { downloadOf } from "../../../shell/programs/download.ts";
import { isAmong, type Run } from "../../../shell/programs/run.ts";
import { DOWNLOAD, isFloating } from "../../../shell/value.ts";
import { PROGRAMS } from "../packs/programs.ts";
import { pathToolsIn, stringsIn } from "../settings.ts";
import type { Finding, Objection, Surroundings, Wrapper } from "./finding.ts";
import { checkKitCommand } from "./kit_commands.ts";
import { checkDownload, checkPath, checkSudo } from "./programs.ts";
import { GIT_MEMORY, REMOVERS, workspaceOf } from "./removal.ts";

const EVERYDAY_GIT = "status diff log show add commit branch grep fetch rev-parse ls-files";
const ENDS_OR_REWRITES = /kill|bfg|^git-filter|^java$/i;
const HISTORY_WORD =
  /^(reflog|gc|prune|repack|filter-\w+|update-ref|migrate|--root|gc\..*|core\.log.*)$/i;
const GUARDED =
  /^(git|rm|rimraf|sudo|doas|p?kill|killall|cat|head|tail|find|p?np[mx]|yarn|bunx?|make|just|(ba|z)?sh)$/;
// To these, the name of a program is text, a file, a package or a subcommand of their own.
const TAKES_TEXT = "echo printf say logger man info help tldr which type where whereis whatis " +
  "ls wc fd rg grep egrep pgrep install add search explain";
const HAS_SUBCOMMANDS =
  /^(git|hg|svn|node|(python|pip)[\d.]*|go|make|just|pytest|[jv]\w*est|brew|apt.*|dpkg|rpm|pacman|\w*user\w*|gpasswd|cat|find|stat|file|mkdir|cd|test|\[+|command|\w*kill\w*|claude|codex|gemini)$/;

/** What the built-in rules object to in the runs of a line. */
export async function checkRuns(
  runs: Run[],
  pathTools: unknown,
  surroundings: Surroundings,
): Promise<Objection[]> {
  const rules = runs.some(needsDestructionRules) ? await import("./destruction.ts") : undefined;
  const tools = pathToolsIn(pathTools);
  let download: Run | undefined;
  return runs.flatMap((run): Objection[] => {
    const about = (findings: (Finding | undefined)[]) =>
      findings.flatMap((found) => found && !(found.isGuess && run.via) ? { ...found, run } : []);
    const destruction = rules?.checkDestruction(run, surroundings) ?? [];
    // The other rules are about this machine.
    if (run.remote) return about(destruction);
    if (downloadOf(run)) download = run;
    const objections: Objection[] = about([
      checkSudo(run),
      // A project's script may well mean the build beside it.
      run.via ? undefined : checkPath(run, tools),
      ...destruction,
      checkKitCommand(run, surroundings),
    ]);
    // Downloaded code has no words of its own, so the command that fetched it is named.
    const fetched = checkDownload(run);
    if (fetched) objections.push({ ...fetched, run: download, words: download ? [] : [DOWNLOAD] });
    return objections;
  });
}

function needsDestructionRules({ name, args }: Run): boolean {
  return name === "git"
    ? !isAmong(EVERYDAY_GIT, args[0])
    : REMOVERS.includes(name) || isFloating(name);
}

/** Whether a line may cause a loss that no snapshot covers. Few do, so those rules load on need. */
export function mayLose({ runs, reaches }: Effects, surroundings: Surroundings): boolean {
  const isAtRisk = (path: string) =>
    GIT_MEMORY.test(path) || !path.startsWith("/dev/") &&
      !isWithin(workspaceOf(surroundings), path) && surroundings.disk.stat(path);
  return reaches.some(({ loses, paths }) => loses && paths.some(isAtRisk)) ||
    runs.some(({ name, args }) =>
      name === "git" ? args.some((arg) => HISTORY_WORD.test(arg)) : ENDS_OR_REWRITES.test(name)
    );
}

/** The unknown programs of a line whose first few operands name a program that a rule is about. */
export function possibleWrappers(runs: Run[], rules: unknown): Wrapper[] {
  const isRestricted = (word: string) =>
    Array.isArray(rules) &&
    rules.some((rule) =>
      stringsIn(recordOf(rule).command).some((pattern) => `${pattern} `.startsWith(`${word} `))
    );
  const starters = new Set(runs.map(({ parent }) => parent));
  return runs.flatMap((run) => {
    const { args } = run;
    if (run.via || run.remote || starters.has(run) || isKnownProgram(run.name)) return [];
    const names = args.slice(0, 8).map((word) => word.replace(/^\/.*bin\//, ""));
    const at = names.findIndex((name, at) =>
      isRestricted(name) || at < args.length - 1 && (GUARDED.test(name) || isOfPack(name))
    );
    if (names.slice(0, at).some((name) => isAmong(TAKES_TEXT, name))) return [];
    return at < 0 ? [] : [{ run, at }];
  });
}

function isKnownProgram(name: string): boolean {
  return isAmong(TAKES_TEXT, name) || HAS_SUBCOMMANDS.test(name) || specOf(name) !== "" ||
    isOfPack(name);
}

function isOfPack(name: string): boolean {
  return Object.values(PROGRAMS).some((names) => isAmong(names, name));
}
