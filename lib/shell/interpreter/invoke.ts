// Starts a command whose words are expanded: a function, a builtin, a shell or a program.

import { basename } from "../../base/system/paths.ts";
import { launchesOf } from "../programs/launches.ts";
import { parseOptions } from "../programs/options.ts";
import { outputOf, savedFilesOf } from "../programs/output.ts";
import type { Run } from "../programs/run.ts";
import { BREAK, DOWNLOAD, isFloating, OUTPUT, pathFrom } from "../value.ts";
import { runBuiltin } from "./builtins.ts";
import type { Context } from "./context.ts";
import { readablePart } from "./readable.ts";
import {
  either,
  inherited,
  type Outcome,
  type State,
  statesOf,
  success,
  withExports,
  withVariables,
} from "./state.ts";
import { parse, type SyntaxNode } from "./syntax.ts";

const DEEPEST = 64;
const SHELL = /^(r?ba|z|da|a|k|mk|fi|t?c)?sh$/;
// Taking these to succeed keeps `mkdir -p x && cd x` from leaving the folder in doubt.
const SUCCEEDS = ["mkdir", "echo", "printf", "true", ":", "touch", "rm"];

/** Records a command and all that it starts in turn. `written` is given if the shell starts it. */
export function invoke(words: string[], state: State, outer: Context, written?: string): Outcome {
  const { trace } = outer;
  // Each word may be resolved against the folder, and the input may be searched.
  trace.spend(
    1 + words.length * (0.25 + state.cwd.length / 256) + (outer.stdin?.length ?? 0) / 256,
  );
  if (outer.depth >= DEEPEST) {
    trace.problems.add(`it nests more than ${DEEPEST} shells, wrappers or functions`);
    return either([state]);
  }
  const context = { ...outer, depth: outer.depth + 1 };
  const [program, ...args] = words;
  const body = written && trace.functions[Number(state.variables.get(`function ${program}`))];
  if (body) return callFunction(body, args, state, context);

  const name = basename(program).replace(/\.exe$/, "");
  const { cwd, variables } = state;
  const { stdin, origin } = context;
  const run: Run = { program, name, args, cwd, stdin, written, variables, ...origin };
  trace.runs.push(run);
  context.origin = { ...origin, parent: run };
  return runBuiltin(words, state, context) ?? runShell(run, state, context) ??
    runProgram(run, state, context);
}

/** Follows a function's body with its arguments. */
export function callFunction(
  body: SyntaxNode,
  args: string[],
  state: State,
  context: Context,
): Outcome {
  // One level of recursion shows what a function passes to itself.
  if (context.calls.filter((call) => call === body).length > 1) return either([state]);
  context.trace.called.add(body);
  const locals = new Set(["@"]);
  const inner = { ...context, locals, calls: [...context.calls, body] };
  const outcome = context.walk(body, [withVariables(state, [["@", args.join(BREAK)]])], inner);
  const before = [...locals].map((
    name,
  ): [string, string | undefined] => [name, state.variables.get(name)]);
  return either(statesOf(outcome).map((after) => withVariables(after, before)));
}

/** Follows text as a script of the current shell. */
export function runText(text: string, state: State, context: Context): Outcome {
  const { trace, walk } = context;
  return walk(parse(trace.handle(readablePart(text, trace.problems))), [state], context);
}

function runInNewShell(
  text: string,
  [self, ...args]: string[],
  state: State,
  context: Context,
): Outcome {
  runText(text, withVariables(inherited(state), [["0", self], ["@", args.join(BREAK)]]), context);
  return either([state]);
}

function runShell(run: Run, state: State, context: Context): Outcome | undefined {
  const { program, name, args, cwd, stdin } = run;
  const textOf = (file: string) =>
    /^(-|\/dev\/stdin|\/dev\/fd\/0)$/.test(file)
      ? stdin
      : context.trace.files.get(pathFrom(cwd, file));
  const unfed = { ...context, stdin: undefined };
  if (program === "eval") {
    return runText(args.slice(args[0] === "--" ? 1 : 0).join(" "), state, context);
  }
  if (program === "source" || program === ".") {
    const text = textOf(args[0] ?? "");
    return text === undefined ? undefined : runText(text, state, unfed);
  }
  if (program === "trap" && args.length > 1) {
    runText(args[args[0] === "--" ? 1 : 0], state, context);
    return success(state);
  }
  if (SHELL.test(name)) {
    const spec = "c|command n|noexec o= O= rcfile= init-file= version help";
    const options = parseOptions(args.map((arg) => arg.replace(/^\+[oO]$/, "-o")), spec, "first");
    const { operands } = options;
    if (options.has("n", "version", "help")) return undefined;
    if (options.has("c")) {
      return runInNewShell(operands[0] ?? "", operands.slice(1), state, context);
    }
    const script = options.has("s") || operands.length === 0 ? ["-", ...operands] : operands;
    const text = textOf(script[0]);
    return text === undefined
      ? undefined
      : runInNewShell(text, script, state, text === stdin ? unfed : context);
  }
  // A file that the line wrote is followed if it is a shell script.
  const text = program.includes("/") ? textOf(program) : undefined;
  if (text === undefined) return undefined;
  const isScript = text.startsWith("#!")
    ? /^.*\b(ba|z|da|k)?sh\b/.test(text)
    : name.endsWith(".sh") || text[0] !== DOWNLOAD;
  return isScript ? runInNewShell(text, [program, ...args], state, context) : undefined;
}

function runProgram(run: Run, state: State, context: Context): Outcome {
  const { trace, stdout } = context;
  const launches = launchesOf(run, trace);
  for (const { words, script, cwd = ".", env = [], stdin, inShell } of launches) {
    const inner = { ...context, stdin: stdin === false ? undefined : context.stdin };
    const start = withExports({ ...state, cwd: pathFrom(state.cwd, cwd) }, env);
    if (script !== undefined) runInNewShell(script, [], start, inner);
    else if (words?.length) {
      const outcome = invoke(words, start, inner);
      if (inShell) return outcome;
    }
  }
  for (const [file, text] of savedFilesOf(run, trace)) {
    trace.files.set(pathFrom(run.cwd, file), text);
  }
  if (stdout && launches.length === 0) {
    stdout.push(trace.handle(isFloating(run.program) ? `${OUTPUT}\n` : outputOf(run, trace)));
  }
  return SUCCEEDS.includes(run.name) ? success(state) : either([state]);
}
