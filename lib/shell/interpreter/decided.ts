// The control flow of a script on disk. `./dev.sh test` must not answer for what `./dev.sh reset`
// does, so here tests are decided where the values allow it.

import { isKnown, SOME, UNKNOWN } from "../value.ts";
import { expressionHolds, holds, matches, patternOf } from "./conditions.ts";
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
  withVariables,
} from "./state.ts";
import type { Case, For, SyntaxNode, While } from "./syntax.ts";

const MOST_ROUNDS = 16;

/** The outcome of `test`, `[`, `false`, `getopts`, `break`, `continue` or `return`. */
export function runCommand([name, ...args]: string[], state: State, context: Context): Outcome {
  if (name === "false") return outcomeOf(false, state);
  if (name === "test") return outcomeOf(holds(args), state);
  if (name === "[") return outcomeOf(holds(args.slice(0, -1)), state);
  if (name === "getopts") return nextOption(args, state);
  const leaving = context.jumps?.[name];
  leaving?.push(state);
  return either(leaving ? [] : [state]);
}

/** Follows a `case`, `for`, `while` or `[[`. */
export function walkNode(node: SyntaxNode, states: State[], context: Context): Outcome {
  return anyOf(states.map((state) => {
    if (node.type === "Case") return walkCase(node, state, context);
    if (node.type === "For") return walkFor(node, state, context);
    if (node.type === "While") return walkWhile(node, state, context);
    const isTest = node.type === "TestCommand";
    return outcomeOf(isTest ? expressionHolds(node.expression, state, context) : undefined, state);
  }));
}

function outcomeOf(truth: boolean | undefined, state: State): Outcome {
  return { ok: truth === false ? [] : [state], failed: truth === true ? [] : [state] };
}

function nextOption([letters = "", name]: string[], state: State): Outcome {
  const args = itemsOf(state.variables.get("@") ?? UNKNOWN);
  const given = args.filter((arg) => /^-\w+$/.test(arg)).flatMap((arg) => [...arg.slice(1)]);
  const done = Number(state.variables.get("getopts done") ?? 0);
  const letter = given.filter((each) => letters.includes(each))[done];
  if (letter === undefined) {
    // The `shift` that follows drops a number of arguments that is not worked out here.
    const rest = given.length > 0 || !args.every(isKnown) ? SOME : state.variables.get("@");
    return outcomeOf(false, withVariables(state, [["@", rest], ["getopts done", undefined]]));
  }
  const next = withVariables(state, [[name, letter], ["getopts done", String(done + 1)]]);
  return outcomeOf(true, withVariables(next, [["OPTARG", SOME]]));
}

function walkCase({ word, items }: Case, state: State, context: Context): Outcome {
  const value = valueOf(word, state, context);
  const outcomes: Outcome[] = [];
  let [waiting, fallen]: State[][] = [[state], []];
  for (const { pattern, body, terminator } of items) {
    const truths = pattern.map((each) => matches(value, patternOf(each, state, context)));
    const entering = [...truths.some((truth) => truth !== false) ? waiting : [], ...fallen];
    fallen = [];
    if (entering.length === 0) continue;
    const outcome = context.walk(body, distinct(entering), context);
    outcomes.push(outcome);
    if (terminator === ";&") fallen = statesOf(outcome);
    if (truths.includes(true) && terminator !== ";;&") waiting = [];
  }
  return anyOf([...outcomes, either(waiting)]);
}

// One round of a loop. States that break out go to `left`.
function round(body: SyntaxNode, states: State[], left: State[], context: Context): State[] {
  if (states.length === 0) return [];
  const continued: State[] = [];
  const jumps = { ...context.jumps, break: left, continue: continued };
  const outcome = context.walk(body, distinct(states), { ...context, jumps });
  return distinct([...statesOf(outcome), ...continued]);
}

function walkFor({ name, wordlist, body }: For, state: State, context: Context): Outcome {
  const values = wordlist?.flatMap((word) => fieldsOf(word, state, context)) ??
    itemsOf(state.variables.get("@") ?? UNKNOWN);
  const left: State[] = [];
  let states = [state];
  for (const value of values) {
    const entering = states.map((each) => withVariables(each, [[name.value, value]]));
    states = round(body, entering, left, context);
  }
  // A glob or an unknown list may be empty.
  const skipping = values.every((value) => !/[\ufdd0-\ufdd6]/.test(value)) ? [] : [state];
  return either(distinct([...states, ...left, ...skipping]));
}

function walkWhile({ kind, clause, body }: While, state: State, context: Context): Outcome {
  const rounds = Math.min(MOST_ROUNDS, 2 + itemsOf(state.variables.get("@") ?? "").length * 2);
  const left: State[] = [];
  let states = [state];
  for (let count = 0; count < rounds && states.length > 0; count++) {
    const { ok, failed } = context.walk(clause, states, context);
    left.push(...kind === "while" ? failed : ok);
    const after = round(body, kind === "while" ? ok : failed, left, context);
    // A round that led to nothing new is the last that could.
    const isSettled = after.length > 0 && distinct([...states, ...after]).length === states.length;
    states = after;
    if (isSettled) break;
  }
  return either(distinct([...left, ...states]));
}
