import { lazy } from "../lazy.ts";
import { OUTPUT } from "../value.ts";
import { parseOptions } from "./options.ts";
import { isAmong, type Launch, lookUp, type Run, withoutVersion } from "./run.ts";
import { RARE_NAMES, type Wrapper, WRAPPERS } from "./wrapper_table.ts";

const PYTHON = /^(python|pypy)[\d.]*$|^py$/;

/** The table of the wrappers that few lines have. */
export const rareWrappers = lazy(() => import("./rare_wrappers.ts"));

/** What a wrapper such as `env` or `timeout` starts. Undefined if the program is no wrapper. */
export function wrappedBy({ name, args }: Run): Launch[] | undefined {
  if (PYTHON.test(name)) return moduleRunBy(args);
  if (name === "uv" && args[0] === "tool" && args[1] === "run") args = args.slice(1);
  // Options may come before the subcommand, as in `pnpm --filter web exec`.
  const at = args.slice(0, lengthOfOptions(args) + 1).findIndex((arg) =>
    wrapperNamed(`${name}:${arg}`)
  );
  const wrapper = wrapperNamed(at < 0 ? name : `${name}:${args[at]}`);
  return wrapper && launchesBy(wrapper, name, args.slice(0, Math.max(at, 0)), args.slice(at + 1));
}

function wrapperNamed(key: string): Wrapper | undefined {
  return lookUp(isAmong(RARE_NAMES, key) ? rareWrappers().RARE_WRAPPERS : WRAPPERS, key);
}

// How many of the first words could be options and their values.
function lengthOfOptions(args: string[]): number {
  const end = args.findIndex((arg, at) =>
    arg === "--" || arg[0] !== "-" && args[at - 1]?.[0] !== "-"
  );
  return end < 0 ? args.length : end;
}

function moduleRunBy(args: string[]): Launch[] | undefined {
  const at = args.findIndex((arg) => /^-[bBdEiIOPqsSuv]*m/.test(arg));
  const own = parseOptions(args.slice(0, at + 1), "c= m? W= X=", "first");
  if (at < 0 || own.has("c") || own.operands.length > 0) return undefined;
  return [{ words: [...own.values("m"), ...args.slice(at + 1)] }];
}

function launchesBy(wrapper: Wrapper, name: string, global: string[], args: string[]): Launch[] {
  const { spec = "", skip = 0, inert = [], script = [], cwd = "" } = wrapper;
  const mark = args.findIndex((arg) => wrapper.after?.test(arg));
  const isLoose = wrapper.after || wrapper.operands === "none" || wrapper.operands === "scripts";
  const own = mark < 0 ? args : args.slice(0, mark);
  const options = parseOptions(own, spec, isLoose ? undefined : "first");
  if (options.has(...inert, "help", "version")) return [];
  // `runuser -u` takes a command, where `su` takes a user.
  const form = options.has("u") && name === "runuser"
    ? undefined
    : options.has("c") && spec.includes("c|shell-mode")
    ? "joined"
    : wrapper.operands;
  const folder = options.value(cwd) ?? parseOptions(global, spec).value(cwd);

  const launches = (words: string[]): Launch[] => {
    // In `env $(cat .env) make`, the output stands for assignments.
    if (name === "env" && words[0] === OUTPUT && words.length > 1) words = words.slice(1);
    const start = words.findIndex((word) => !/^(\w+=(?!=)|--?$)/.test(word));
    const command = start < 0 ? [] : words.slice(start);
    const env = words.slice(0, words.length - command.length).map((word): [string, string] => {
      const [variable, ...value] = word.split("=");
      return [variable, value.join("=")];
    });
    if (wrapper.isPackage && !form && command[0]) command[0] = withoutVersion(command[0]);
    const common = { cwd: folder, env };
    const scripts = options.values(...script);
    // `flock` takes its script after the lock file, and `env -S` adds the operands to it.
    if (name === "flock" && /^(-c|--command)$/.test(command[0])) return [{ script: command[1] }];
    if (!form && scripts.length === 0) {
      return [{ ...common, words: command, inShell: name === "command" || name === "builtin" }];
    }
    if (!form) return [{ ...common, script: [...scripts, ...command].join(" ") }];
    // `concurrently npm:build` is short for a script, and `npm:build:*` for several.
    const each = command.map((text) => text.replace(/^(?:p?npm|yarn|bun):(\S+)/, "run-p '$1'"));
    const more = form === "joined" ? [command.join(" ")] : form === "scripts" ? each : [];
    return [...scripts, ...more].map((script) => ({ ...common, script }));
  };
  if (wrapper.after) return launches(mark < 0 ? [] : args.slice(mark + 1));

  // An option that the table lacks may have taken what looks like the command. `--` tells.
  const end = lengthOfOptions(args);
  const isInDoubt = !isLoose && args[end] === "--" && options.dashes === undefined &&
    !isPlainFlag(args[args.length - options.operands.length - 1], spec);
  const marked = isInDoubt ? launches(args.slice(end + 1)) : [];
  return [...launches(options.operands.slice(skip)), ...marked];
}

function isPlainFlag(word: string, spec: string): boolean {
  const name = /^--([^=]+)$|^-\w*(\w)$/.exec(word)?.slice(1).join("");
  return word === "--" || word.includes("=") ||
    name !== undefined &&
      spec.split(" ").some((entry) => !entry.endsWith("=") && entry.split("|").includes(name));
}
