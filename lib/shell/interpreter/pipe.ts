import type { Run } from "../programs/run.ts";
import { pathFrom } from "../value.ts";
import type { Context } from "./context.ts";
import { either, type Outcome, type State } from "./state.ts";
import type { SyntaxNode } from "./syntax.ts";

/** Follows the commands of a pipeline, each with what the one before it prints. */
export function walkPipe(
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
