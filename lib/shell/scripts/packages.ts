// The scripts of package.json, as npm, pnpm, Yarn, Bun and `node --run` run them.

import { parseJsonc, recordOf, stringOf, tryParseJson } from "../../base/text/json.ts";
import { shellQuote } from "../../base/text/plain.ts";
import { lazy } from "../lazy.ts";
import { parseOptions } from "../programs/options.ts";
import { isAmong, type Launch, type Run } from "../programs/run.ts";
import { pathFrom } from "../value.ts";
import type { ScriptFiles } from "./files.ts";

const SPEC = "(exact) C|prefix|dir|cwd= F|filter= r|recursive|workspaces g|global loglevel= " +
  "reporter= registry= script-shell= workspace-concurrency= env-file= e|eval|print|p=";
// Their own commands, which come before a script of that name.
const COMMON = "add audit config create help info init link outdated publish remove unlink why ";
const OWN: Record<string, string> = {
  pnpm: `${COMMON}bin dedupe deploy env fetch import list login ls pack patch prune rebuild rm ` +
    "root setup store un uninstall unpublish up update version view",
  yarn: `${COMMON}bin cache dedupe global import list login npm pack set up upgrade version`,
  bun: `${COMMON}build exec patch pm repl rm test update upgrade`,
};

/** Monorepos, and the programs that only run other scripts. */
export const workspaces = lazy(() => import("./workspaces.ts"));

/** A package.json. */
export interface Package {
  folder: string;
  fields: Record<string, unknown>;
}

/** The package that a folder lies in. */
export function packageAt(cwd: string, files: ScriptFiles): Package | undefined {
  const file = files.nearest(cwd, ["package.json"]);
  // Bun allows comments there.
  return file &&
    { folder: file.folder, fields: recordOf(tryParseJson(file.text) ?? parseJsonc(file.text)) };
}

/** A package's script, with those before and after it unless it is `alone`. */
export function scriptLaunches(
  { folder, fields }: Package,
  [name, ...args]: string[],
  runner: string,
  alone = false,
): Launch[] {
  const textOf = (name: string) => stringOf(recordOf(fields.scripts)[name]);
  // An install runs those around it, whether or not it has a script itself.
  const around = name === "install" ? ["postinstall", "prepare"] : [`post${name}`];
  if (name !== "install" && !textOf(name)) return [];
  return (alone ? [name] : [`pre${name}`, name, ...around]).filter(textOf).map((each) => ({
    script: [textOf(each), ...each === name ? args.map(shellQuote) : []].join(" "),
    cwd: folder,
    via: [`${runner} ${each}`],
  }));
}

/** The scripts that a package manager runs, or the program that it runs for want of one. */
export function packageLaunches({ name, args, cwd, remote }: Run, files: ScriptFiles): Launch[] {
  const isNpm = name === "npm";
  const spec = isNpm ? `${SPEC} w|workspace=` : SPEC;
  // npm takes options anywhere. For the others, what follows a script's name is the script's.
  const own: string[] = [];
  const operandsOf = (args: string[]) => {
    const { operands } = parseOptions(args, spec, isNpm ? undefined : "first");
    own.push(...isNpm ? args : args.slice(0, args.length - operands.length));
    return operands;
  };
  let words = operandsOf(args.map((arg) => isNpm && arg === "-ws" ? "--workspaces" : arg));
  const picked = name === "yarn" && words[0] === "workspace" ? words.splice(0, 2).slice(1) : [];
  const isEach = name === "yarn" && words[0] === "workspaces" && /^(run|foreach)$/.test(words[1]);
  if (isEach) words = operandsOf(words.slice(2));
  const isRun = isAmong("run run-script rum urn", words[0]);
  if (isRun) words = isNpm ? words.slice(1) : operandsOf(words.slice(1));
  const isInstall = !isRun && isAmong("i install ci", words[0] ?? (name === "yarn" ? "i" : ""));
  const { has, value, values } = parseOptions(isInstall ? args : own, spec);
  if (has("help", "h", "version", "v", "e")) return [];
  if (isInstall) {
    const isNamed = parseOptions(args, spec).operands.length > 1;
    if (isNamed || has("g", "ignore-scripts", "dry-run")) return [];
    words = ["install"];
  } else if (!isRun) {
    if (isAmong("t tst", words[0])) words[0] = "test";
    const isScript = isNpm
      ? isAmong("test start stop restart", words[0])
      : !isAmong(OWN[name], words[0]);
    if (!isScript) return [];
  }
  if (words.length === 0) return [];
  if (words[1] === "--" && !isNpm) words.splice(1, 1);

  const folder = pathFrom(cwd, value("C") ?? ".");
  picked.push(...values("F", "w"));
  const packages = remote
    ? []
    : picked.length > 0 || isEach || has("r")
    ? workspaces().packagesIn(folder, picked, files)
    : [packageAt(folder, files) ?? []].flat();
  const scripts = packages.flatMap((each) =>
    scriptLaunches(each, words, `${name} run`, has("ignore-scripts"))
  );
  if (scripts.length > 0 || isNpm || isInstall || /\.[cm]?[jt]sx?$/.test(words[0])) return scripts;
  if (words[0] === "exec") words.shift();
  return [{ words, cwd: picked.length > 0 && packages[0] ? packages[0].folder : folder }];
}
