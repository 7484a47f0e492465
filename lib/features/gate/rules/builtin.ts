import { ask, deny, type Gate } from "../../../core/protocol/patterns.ts";
import type { Reach } from "../../../shell/effects.ts";
import { downloadOf } from "../../../shell/programs/download.ts";
import { type Run, wordsOf } from "../../../shell/programs/run.ts";
import { DOWNLOAD, isFloating } from "../../../shell/value.ts";
import { DEFAULT_PATH_TOOLS, DEFAULT_SETTINGS, type GateConfig, stringsIn } from "../config.ts";
import { isExactCommand, withHome } from "./command_pattern.ts";
import { type Finding, showCommand, showRun, type Surroundings } from "./finding.ts";
import { checkGit } from "./git.ts";
import { globTarget, matchesPath } from "./path_pattern.ts";
import { checkDownload, checkPath, checkSudo } from "./programs.ts";
import { checkRemoval } from "./removal.ts";
import { checkSecrets } from "./secrets.ts";
import { checkSelfProtection, checkUninstall } from "./self_protection.ts";

const MOST_PER_RULE = 3;

/** Judges a call by the built-in rules. `config` is called only if a rule has something to say. */
export function checkBuiltinRules(
  config: () => GateConfig,
  { runs, reaches }: { runs: Run[]; reaches: Reach[] },
  surroundings: Surroundings,
): Gate[] {
  const gates: Gate[] = [];
  const exemptions = ({ rule }: Finding) =>
    config().exempt?.filter((entry) => entry.rule === rule) ?? [];
  const report = (finding: Finding | undefined, words: string[], run?: Run) => {
    if (!finding) return;
    const { rule, problem, asks } = finding;
    const setting = config().builtin?.[rule] ?? DEFAULT_SETTINGS[rule];
    const verdict = asks ? "ask" : setting;
    const isExempt = exemptions(finding).some(({ command }) =>
      stringsIn(command).some((pattern) =>
        isExactCommand(withHome(pattern, surroundings.places.home), words)
      )
    );
    const said = gates.filter((gate) => gate.rule === rule && gate.verdict === verdict);
    if (setting === "off" || isExempt || said.length >= MOST_PER_RULE) return;
    const subject = words.length > 0
      ? `\`${run ? showRun(run) : showCommand(words)}\``
      : "This call";
    const reason = `hooktalk rule "${rule}": ${subject} ${problem}`;
    if (said.every((gate) => gate.reason !== reason)) {
      gates.push((verdict === "deny" ? deny : ask)(reason, { rule }));
    }
  };

  const pathTools = () => config().pathTools ?? DEFAULT_PATH_TOOLS;
  let download: Run | undefined;
  for (const run of runs) {
    if (downloadOf(run)) download = run;
    const findings = [
      checkSudo(run),
      checkPath(run, pathTools),
      ...checkDestruction(run, surroundings),
      checkUninstall(run),
    ];
    for (const finding of findings) if (finding) report(finding, wordsOf(run), run);
    // Downloaded code has no words of its own, so the command that fetched it is named.
    const fetched = checkDownload(run);
    if (fetched) report(fetched, download ? wordsOf(download) : [DOWNLOAD], download);
  }
  for (const reach of reaches) {
    for (const path of reach.paths) {
      const finding = reach.kind === "read"
        ? checkSecrets(path, surroundings)
        : checkSelfProtection(path, reach.tree ?? false, surroundings);
      const isExempt = finding &&
        exemptions(finding).some((entry) =>
          stringsIn(entry.path).some((glob) =>
            matchesPath(glob, globTarget(path, false, surroundings))
          )
        );
      if (!isExempt) report(finding, reach.words);
    }
  }
  return gates;
}

// A program that is unknown, as in `$GIT push -f`, matters if its arguments read as git's or rm's.
function checkDestruction(run: Run, surroundings: Surroundings): Finding[] {
  if (run.name === "git") return checkGit(run, surroundings);
  if (run.name === "rm" || run.name === "rimraf") return checkRemoval(run, surroundings);
  const [first = ""] = run.args;
  if (!isFloating(run.name) || !/^([a-z]+|-[rRf]+)$/.test(first)) return [];
  const guess = { ...run, name: first[0] === "-" ? "rm" : "git" };
  return checkDestruction(guess, surroundings).map((finding) => ({ ...finding, asks: true }));
}
