// Follows the shell's control flow. Every branch is taken, each from the states that can reach it.
// Only in a script on disk is a branch left out, if no state can.

import { isAmong, type Run } from "../programs/run.ts";
import { pathFrom } from "../value.ts";
import { runCommand } from "./command.ts";
import type { Context } from "./context.ts";
import { parser } from "./parser.ts";
import { decided } from "./scripts.ts";
import { anyOf, coarse, either, type Outcome, type State, statesOf, success } from "./state.ts";
import type { AndOr, SyntaxNode } from "./syntax.ts";

/** Records all that a piece of syntax may run, and returns the states that it may leave. */
export function walk(node: SyntaxNode, states: State[], context: Context): Outcome {
  const { trace } = context;
  if (trace.isShort && states.length > 1) states = coarse(states);
  // Copying and comparing states takes time in proportion to their size.
  trace.spend(states.length * (0.5 + states.length * states[0].variables.size / 256));
  if (context.scripts && isAmong("Case For While TestCommand ArithmeticCommand", node.type)) {
    return decided().walkNode(node, states, context);
  }
  switch (node.type) {
    case "Script":
      for (const { message } of node.errors ?? []) {
        trace.problems.add(`it cannot be parsed (${message})`);
      }
      return walkList(node.commands, states, context);
    case "Command":
      return anyOf(states.map((state) => runCommand(node, state, context)));
    case "AndOr":
      return walkAndOr(node, states, context);
    case "Pipeline": {
      if (node.commands.length !== 1) return walkPipe(node.commands, states, context);
      const { ok, failed } = walk(node.commands[0], states, context);
      const isNegated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
      return isNegated ? { ok: failed, failed: ok } : { ok, failed };
    }
    default:
      return parser().walkCompound(node, states, context);
  }
}

/** Follows commands in a row, each from the states that the one before it leaves. */
export function walkList(nodes: readonly SyntaxNode[], states: State[], context: Context): Outcome {
  let outcome = success(...states);
  for (const node of nodes) outcome = walkBranch(node, statesOf(outcome), states, context);
  return outcome;
}

/** Code that seems out of reach is judged all the same, but leaves no state behind. */
export function walkBranch(
  node: SyntaxNode,
  states: State[],
  before: State[],
  context: Context,
): Outcome {
  if (states.length > 0) return walk(node, states, context);
  if (!context.scripts) walk(node, before, context);
  return either([]);
}

function walkAndOr({ commands, operators }: AndOr, states: State[], context: Context): Outcome {
  let outcome = walk(commands[0], states, context);
  operators.forEach((operator, at) => {
    const { ok, failed } = outcome;
    const next = commands[at + 1];
    outcome = anyOf(
      operator === "&&"
        ? [walkBranch(next, ok, states, context), { ok: [], failed }]
        : [success(...ok), walkBranch(next, failed, states, fallback(context))],
    );
  });
  return outcome;
}

/** The context of a later alternative: in `$(a || b)` the word is what `a` prints. */
export function fallback(context: Context): Context {
  return context.isWord && context.stdout?.some(Boolean)
    ? { ...context, stdout: undefined }
    : context;
}

/** Follows the commands of a pipeline, each with what the one before it prints. */
function walkPipe(
  commands: readonly SyntaxNode[],
  states: State[],
  context: Context,
): Outcome {
  for (const state of states) {
    let { stdin, stdinFiles, takes } = context;
    for (const command of commands) {
      const stdout: string[] = [];
      const output = command === commands.at(-1) ? {} : { stdout, isWord: false };
      const first = context.trace.runs.length;
      context.walk(command, [state], { ...context, stdin, stdinFiles, takes, ...output });
      takes = [stdout];
      stdin = stdout.join("");
      stdinFiles = context.trace.runs.length > first
        ? filesPrintedBy(context.trace.runs.at(-1)!)
        : undefined;
    }
  }
  return either(states);
}

function filesPrintedBy({ name, args, cwd, stdinFiles, remote }: Run): string[] | undefined {
  if (name !== "cat" || remote) return undefined;
  const files = args.filter((arg) => arg[0] !== "-");
  return files.length > 0 ? files.map((file) => pathFrom(cwd, file)) : stdinFiles;
}
