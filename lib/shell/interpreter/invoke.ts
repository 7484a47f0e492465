// Starts a command whose words are expanded: a function, a builtin, a shell or a program.

import { basename } from "../../base/system/paths.ts";
import { launchesOf } from "../programs/launches.ts";
import { outputOf, savedFilesOf } from "../programs/output.ts";
import { isAmong, type Launch, type Run, wordsOf } from "../programs/run.ts";
import { BREAK, isFloating, OUTPUT, pathFrom, UNKNOWN } from "../value.ts";
import { runBuiltin } from "./builtins.ts";
import type { Context } from "./context.ts";
import { decided, inScript } from "./scripts.ts";
import { runInNewShell, runShell } from "./shells.ts";
import {
  either,
  type Outcome,
  type State,
  statesOf,
  success,
  withExports,
  withVariables,
} from "./state.ts";
import type { SyntaxNode } from "./syntax.ts";

const DEEPEST = 64;
const DECIDES = "[ test false getopts break continue return exit command which type hash";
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

  const name = basename(program).replace(/\.exe$/i, "");
  const { cwd, variables } = state;
  const { stdin, stdout: gives, takes, origin } = context;
  const run: Run = { program, name, args, cwd, stdin, gives, takes, written, variables, ...origin };
  if (stdin !== undefined && context.stdinFiles) run.stdinFiles = context.stdinFiles;
  trace.runs.push(run);
  const outcome = context.scripts && isAmong(DECIDES, program) &&
    decided().runCommand(run, state, context);
  if (outcome) return outcome;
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
  const returned: State[] = [];
  const inner = {
    ...context,
    locals,
    jumps: { return: returned },
    calls: [...context.calls, body],
  };
  const outcome = context.walk(body, [withVariables(state, [["@", args.join(BREAK)]])], inner);
  const before = [...locals].map((
    name,
  ): [string, string | undefined] => [name, state.variables.get(name)]);
  return either([...statesOf(outcome), ...returned].map((after) => withVariables(after, before)));
}

function runLaunch(launch: Launch, run: Run, state: State, outer: Context): Outcome | undefined {
  const { words, script, args = [], cwd = ".", env = [], via, remote, access } = launch;
  const { trace, origin } = outer;
  const context = { ...outer, jumps: undefined };
  if (launch.stdin === false) context.stdin = undefined;
  if (isOpaque(launch)) context.stdout = undefined;
  if (remote) context.origin = { ...origin, remote: [origin?.remote, remote].join(" ").trim() };
  const base = remote ? elsewhere(trace.places.home) : state;
  const start = withExports({ ...base, cwd: pathFrom(base.cwd, cwd) }, env);
  if (access) {
    const path = pathFrom(start.cwd, access.path);
    trace.accesses.push({ ...access, path, words: wordsOf(run), run });
  }
  if (script === undefined) return words?.length ? invoke(words, start, context) : undefined;
  const follow = (inner: Context) => runInNewShell(script, args, start, inner);
  if (launch.isInline) return void trace.aside(() => follow(context));
  if (!via) return follow(context);
  inScript(via, [start.cwd, script, ...args].join(BREAK), context, follow);
}

function isOpaque({ via, remote, isInline }: Launch): boolean {
  return Boolean(via ?? remote ?? isInline);
}

// Nothing is known of another machine. This machine's home stands for the one there.
function elsewhere(home = UNKNOWN): State {
  return withExports({ cwd: UNKNOWN, variables: new Map() }, [["HOME", home]]);
}

function runProgram(run: Run, state: State, context: Context): Outcome {
  const { trace, stdout } = context;
  const launches = launchesOf(run, trace);
  for (const launch of launches) {
    const outcome = runLaunch(launch, run, state, context);
    if (outcome && launch.inShell) return outcome;
  }
  for (const [file, text] of savedFilesOf(run, trace)) {
    trace.files.set(pathFrom(run.cwd, file), text);
  }
  if (stdout && launches.every(isOpaque)) {
    stdout.push(trace.handle(isFloating(run.program) ? `${OUTPUT}\n` : outputOf(run, trace)));
  }
  return SUCCEEDS.includes(run.name) ? success(state) : either([state]);
}
