// A simple command: its words, assignments and redirections.

import type { Access, Run } from "../programs/run.ts";
import { OUTPUT, pathFrom } from "../value.ts";
import { assign } from "./builtins.ts";
import type { Context } from "./context.ts";
import { fieldsOf, valueOf } from "./expand.ts";
import { parser } from "./parser.ts";
import { invoke } from "./invoke.ts";
import { type Outcome, type State, statesOf, success, withVariables } from "./state.ts";
import type { Command, Redirection } from "./syntax.ts";

/** Follows one simple command from one state. */
export function runCommand(command: Command, state: State, outer: Context): Outcome {
  const context = { ...outer, captured: [] };
  const words = command.name ? fieldsOf(command.name, state, context) : [];
  let declared = state;
  for (const arg of command.args) {
    if (arg.type === "Word") {
      for (const field of fieldsOf(arg, state, context)) words.push(field);
    } else {
      // Only `export`, `local` and their like have assignments as arguments.
      declared = assign(arg, declared, context);
      words.push(arg.name);
    }
  }
  const assignments = command.prefix.filter((node) => node.type === "Assignment");
  const assigned = assignments.reduce((before, node) => assign(node, before, context), declared);
  return withRedirections(command.redirects, words, state, context, (inner) => {
    if (words.length === 0) {
      if (command.redirects.length > 0) inner.stdout?.push(inner.stdin ?? "");
      return success(assigned);
    }
    const written = [command.name!, ...command.args.slice(0, 80)].map(({ text }) =>
      text.slice(0, 400)
    ).join(" ");
    if (assignments.length === 0) return invoke(words, assigned, inner, written);
    // An assignment before a command is exported to it, and ends with it.
    const exports = assignments.map(({ name }): [string, string] => [`export ${name}`, ""]);
    const outcome = invoke(words, withVariables(assigned, exports), inner, written);
    const before = assignments.flatMap(({ name }) => [name, `export ${name}`])
      .map((name): [string, string | undefined] => [name, state.variables.get(name)]);
    const after = statesOf(outcome).map((each) => withVariables(each, before));
    return { ok: after, failed: outcome.failed.length > 0 ? after : [] };
  });
}

/** Runs an action with its input and output redirected. `words` is the command, if it is simple. */
export function withRedirections(
  redirections: readonly Redirection[],
  words: string[],
  state: State,
  outer: Context,
  action: (context: Context) => Outcome,
): Outcome {
  const { trace, captured = [] } = outer;
  const context = { ...outer, captured };
  const inner: Context = { ...outer, captured: undefined };
  const accesses: Access[] = [];
  const run: Run = { program: "", name: "", args: [], cwd: state.cwd, ...context.origin };
  const record = (access: Omit<Access, "words">) => {
    accesses.push({ ...access, words, run });
    trace.accesses.push(accesses.at(-1)!);
    if (access.kind === "read") captured.push(accesses.at(-1)!);
  };
  let file: Access | undefined;
  for (const node of redirections) {
    const { descriptor, operator } = node;
    const isInput = operator[0] === "<";
    const isMain = !descriptor ||
      descriptor.type === "FileDescriptor" && descriptor.value === (isInput ? 0 : 1);
    if (node.type !== "Redirect") {
      const text = node.type === "HereDoc"
        ? parser().hereDocText(node, state, context)
        : `${node.target ? valueOf(node.target, state, context) : ""}\n`;
      if (isMain) [inner.stdin, inner.stdinFiles] = [text, undefined];
      continue;
    }
    for (const target of node.target ? fieldsOf(node.target, state, context) : []) {
      if (operator.endsWith("&") && /^(\d+-?|-)$/.test(target)) {
        if (isMain && !isInput && target !== "1") inner.stdout = undefined;
        continue;
      }
      const path = trace.handle(pathFrom(state.cwd, target));
      if (isInput) record({ kind: "read", path });
      if (!isInput || operator === "<>") {
        const keeps = operator.endsWith(">>") || path.startsWith("/dev/");
        record({ kind: "write", path, loses: keeps ? undefined : "overwritten" });
      }
      if (!isMain) continue;
      if (isInput) {
        inner.stdin = path === "/dev/null" ? "" : trace.files.get(path) ?? OUTPUT;
        inner.stdinFiles = run.remote ? undefined : [path];
      } else {
        file = accesses.at(-1);
        inner.stdout = [operator.endsWith(">>") ? trace.handle(trace.files.get(path) ?? "") : ""];
        inner.isWord = false;
      }
    }
  }
  if (captured.length > 0) inner.takes = [...outer.takes ?? [], ...captured];
  trace.spend((inner.takes?.length ?? 0) / 16);
  const first = trace.runs.length;
  const outcome = action(inner);
  if (words.length > 0 && trace.runs[first]?.program === words[0]) {
    for (const access of accesses) access.run = trace.runs[first];
  }
  if (file && file.path !== "/dev/null") {
    trace.files.set(file.path, inner.stdout?.join("") ?? "");
    file.text = inner.stdout?.slice(1).join("");
  }
  return outcome;
}
