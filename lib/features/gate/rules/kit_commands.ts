// The kit's own commands that are the user's to run.

import { basename, dirname } from "../../../base/system/paths.ts";
import { parseOptions } from "../../../shell/programs/options.ts";
import { isAmong, type Run } from "../../../shell/programs/run.ts";
import { isFloating, matchesName, pathFrom } from "../../../shell/value.ts";
import type { Finding, Surroundings } from "./finding.ts";

const INTERPRETER = /^(deno|node|bun|(ba|z|da|k)?sh|source|\.|(launch|run)\.sh)$/;

/** Objects to allowing a call, undoing work and uninstalling. */
export function checkKitCommand(run: Run, surroundings: Surroundings): Finding | undefined {
  const { name, args } = run;
  const rule = "self-protection";
  if (name === "deno" && args.includes("--uninstall") && !args.includes("--dry-run")) {
    if (!args.some((arg) => arg.endsWith("install.ts"))) return undefined;
    const problem = "removes the hooks. Say what you want to change and why, and go on only if " +
      "the user agrees.";
    return { rule, problem };
  }
  if (!args.some((arg) => isAmong("allow restore revert", arg))) return undefined;
  const own = cliArgumentsOf(run, surroundings);
  if (!own) return undefined;
  const { operands: [command, action], has } = parseOptions(own);
  if (has("help", "h")) return undefined;
  if (command === "allow") {
    const problem = "lets a stopped call through, which only the user may do. " +
      "Tell the user the command, and wait.";
    return { rule, problem, isFirm: true };
  }
  if (command !== "undo" || !/^(restore|revert)$/.test(action) || has("dry-run")) return undefined;
  const effect = action === "revert"
    ? "takes back a whole turn's work"
    : "puts back older files, over any work done since";
  const problem = `${effect}. ` +
    "Show what would change with --dry-run, and go on only if the user agrees.";
  return { rule, problem };
}

function cliArgumentsOf(run: Run, { disk }: Surroundings): string[] | undefined {
  const { program, name, args, cwd } = run;
  const isCli = (word: string) => {
    if (basename(word) === "hooktalk" || word.endsWith("lib/cli/main.ts")) return true;
    const path = disk.real(pathFrom(cwd, word));
    // Other tools have a cli.mjs too, but not beside the kit's modules.
    return matchesName(basename(path), "cli.mjs") &&
      (!disk.stat(path) || Boolean(disk.stat(`${dirname(path)}/pre-tool-use.mjs`)));
  };
  // An unknown program, as in `$CLI allow 1a2b3c4d`, is told by the form of its arguments.
  if (isCli(program) || isFloating(name) && /^allow [\da-f]{8}$/.test(args.join(" "))) return args;
  const at = INTERPRETER.test(name) ? args.findIndex((arg) => arg[0] !== "-" && isCli(arg)) : -1;
  return at < 0 ? undefined : args.slice(at + 1);
}
