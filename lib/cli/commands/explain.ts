import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { UsageError } from "../../base/system/errors.ts";
import { isWithin, resolvePath } from "../../base/system/paths.ts";
import { columns, print, printError, printJson } from "../../base/system/terminal.ts";
import { shellQuote } from "../../base/text/shell_quote.ts";
import { configProblems } from "../../core/config/problems.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { placesOf } from "../../core/project/places.ts";
import { judge, rawGateConfig, showCommand, showPath } from "../../features/gate/mod.ts";
import { CONFIG_SECTIONS } from "../../features/sections.ts";
import { hookFiles } from "../../hosts/hook_files.ts";
import { wordsOf } from "../../shell/programs/run.ts";
import { shown, SOME } from "../../shell/value.ts";
import { currentProject } from "../current_project.ts";

/** Shows how the gate judges a command line. */
export const explainCommand: Command = {
  name: "explain",
  summary: "Show what the gate finds in a command line, and its verdict. Nothing is run.",
  usage: "'<command line>'",
  options: JSON_OPTION,
  // The options after an unquoted program are its own, except for a last --json.
  arrange(argv) {
    const start = argv.findIndex((word) => word === "--" || word[0] !== "-");
    if (start < 0 || argv[start] === "--" || /\s/.test(argv[start])) return argv;
    const end = argv.at(-1) === "--json" ? -1 : argv.length;
    return [...argv.slice(0, start), ...argv.slice(end), "--", ...argv.slice(start, end)];
  },
  async run(args) {
    const { words } = args;
    if (words.length === 0) {
      throw new UsageError("Give a command line, in quotes: explain 'git push -f'.");
    }
    const command = words.length === 1 ? words[0] : words.map(shellQuote).join(" ");
    const project = currentProject();
    const places = placesOf(project);
    const here = resolvePath(Deno.cwd());
    const cwd = isWithin(project.root, here) ? here : project.root;
    const { runs, reaches: all, gates } = await judge(
      { kind: "shell", command, cwd, paths: [] },
      rawGateConfig(project),
      places,
      { hookFiles: hookFiles() },
    );
    // That git changes some files or other tells nothing.
    const reaches = all.filter(({ path, run }) => run?.name !== "git" || !path.endsWith(SOME));
    const deciding = gates.find(({ verdict }) => verdict === "deny") ?? gates.at(0);
    const verdict = deciding?.verdict ?? "allow";
    for (const problem of configProblems(readConfigFile(project), CONFIG_SECTIONS)) {
      printError(problem);
    }

    if (args.flag("json")) {
      return printJson({
        verdict,
        rule: deciding?.rule ?? null,
        programs: runs.map((run) => ({
          program: shown(run.program),
          args: run.args.map(shown),
          cwd: shown(run.cwd),
        })),
        files: reaches.map(({ kind, path }) => ({ access: kind, path: shown(path) })),
        findings: gates.map(({ verdict, rule, reason }) => ({ verdict, rule, reason })),
      });
    }
    const rows = [
      ...runs.map((
        run,
      ) => [
        "runs",
        showCommand(wordsOf(run)) + (run.cwd === cwd ? "" : `  (in ${showPath(run.cwd, places)})`),
      ]),
      ...reaches.map(({ kind, path }) => [`${kind}s`, showPath(path, places)]),
      ...gates.map((gate) => [gate.verdict, gate.reason]),
    ];
    for (const line of new Set(columns(rows))) print(line);
    print(
      deciding
        ? `Verdict: ${verdict} (rule "${deciding.rule}")`
        : "Verdict: allow (no rule objects; the host's own permissions still apply)",
    );
  },
};
