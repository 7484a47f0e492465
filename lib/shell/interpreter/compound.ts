// The control flow that only the full parser finds: groups, conditions, loops and functions.

import { UNKNOWN } from "../value.ts";
import { withRedirections } from "./command.ts";
import type { Context } from "./context.ts";
import { fieldsOf, valueOf } from "./expand.ts";
import { itemsOf } from "./parameters.ts";
import {
  anyOf,
  distinct,
  either,
  type Outcome,
  type State,
  statesOf,
  success,
  withVariables,
} from "./state.ts";
import { type For, forEachChild, type Select, type SyntaxNode } from "./syntax.ts";
import { fallback, walk, walkBranch, walkList } from "./walk.ts";

/** Does the work of `walk` for the syntax that a plain line lacks. */
export function walkCompound(node: SyntaxNode, states: State[], context: Context): Outcome {
  const { trace } = context;
  switch (node.type) {
    case "CompoundList":
      return walkList(node.commands, states, context);
    case "Statement": {
      const outcome = walk(node.command, states, context);
      return node.background ? either(states) : outcome;
    }
    case "Redirected":
      return anyOf(
        states.map((state) =>
          withRedirections(
            node.redirects,
            [],
            state,
            context,
            (inner) => walk(node.command, [state], inner),
          )
        ),
      );
    case "BraceGroup":
      return walk(node.body, states, context);
    case "If": {
      const branches: Outcome[] = [];
      let rest = states;
      for (const { clause, then } of [node, ...node.elif]) {
        if (rest.length === 0 && context.scripts) break;
        const { ok, failed } = walk(clause, rest.length > 0 ? rest : states, context);
        branches.push(
          walkBranch(then, ok, states, branches.length > 0 ? fallback(context) : context),
        );
        rest = failed;
      }
      const otherwise = node.else && walkBranch(node.else, rest, states, fallback(context));
      return anyOf([...branches, otherwise ?? success(...rest)]);
    }
    case "Case": {
      walk(node.word, states, context);
      let fallen: State[] = [];
      const branches = node.items.map(({ pattern, body, terminator }) => {
        for (const word of pattern) walk(word, states, context);
        const outcome = walk(body, distinct([...states, ...fallen]), fallback(context));
        fallen = terminator === ";;" ? [] : statesOf(outcome);
        return outcome;
      });
      const isComplete = node.items.some(({ pattern }) => pattern.some(({ text }) => text === "*"));
      return anyOf(isComplete ? branches : [...branches, either(states)]);
    }
    case "For":
    case "Select":
      return anyOf(states.map((state) => walkFor(node, state, context)));
    case "While":
    case "ArithmeticFor": {
      const round = (before: State[]) => {
        let now = before;
        forEachChild(
          node,
          (child) => void (now = continued(walk(child, now, context), now)),
        );
        return distinct([...before, ...now]);
      };
      // A second round sees what the first one changed.
      const once = round(states);
      return either(once.length === states.length || trace.isShort ? once : round(once));
    }
    case "Function": {
      trace.spend(trace.functions.length / 64);
      if (context.scripts) trace.called.add(node.body);
      const known = trace.functions.lastIndexOf(node.body);
      const index = String(known < 0 ? trace.functions.push(node.body) - 1 : known);
      return success(
        ...states.map((state) => withVariables(state, [[`function ${node.name.value}`, index]])),
      );
    }
    case "Word":
      for (const state of states) valueOf(node, state, context);
      return either(states);
    case "CommandExpansion":
    case "ArithmeticCommandExpansion":
      trace.handle(node.text);
      if (node.script) walk(node.script, states, { ...context, stdout: undefined });
      return either(states);
    default:
      // Subshells, tests and arithmetic: what is inside runs, and changes nothing outside.
      forEachChild(node, (child) => void walk(child, states, context));
      return either(states);
  }
}

function continued(outcome: Outcome, before: State[]): State[] {
  const after = statesOf(outcome);
  return after.length > 0 ? after : before;
}

function walkFor({ name, wordlist, body }: For | Select, state: State, context: Context): Outcome {
  const values = wordlist?.flatMap((word) => fieldsOf(word, state, context)) ??
    itemsOf(state.variables.get("@") ?? UNKNOWN);
  let states = [state];
  if (values.length === 0) walk(body, states, context);
  for (const value of values) {
    states = distinct(states.map((each) => withVariables(each, [[name.value, value]])));
    states = continued(walk(body, states, context), states);
  }
  return either(states);
}
