// The control flow of a script on disk. `./dev.sh test` must not answer for what `./dev.sh reset`
// does, so here tests are decided where the values allow it.

import { envValue } from "../../base/system/env.ts";
import type { Run } from "../programs/run.ts";
import { isKnown, SOME, UNKNOWN } from "../value.ts";
import { expressionHolds, holds, matches, onDisk, patternOf, sumHolds } from "./conditions.ts";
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
import { type Case, type For, forEachChild, type SyntaxNode, type While } from "./syntax.ts";

const MOST_ROUNDS = 16;
const GUESSED = "last test guessed";

/** The outcome of a test, a jump or a look-up of a program. Undefined if it is as in any line. */
export function runCommand(
  { name, args, written = "" }: Run,
  state: State,
  context: Context,
): Outcome | undefined {
  if (name === "false") return outcomeOf(false, state);
  if (name === "test" || name === "[") {
    const truth = holds(name === "[" ? args.slice(0, -1) : args, onDisk(state, context));
    return outcomeOf(truth, afterTest(written, state));
  }
  // A script that gives up without a variable from outside will be given it.
  if (name === "exit") {
    return state.variables.has(GUESSED) && Number(args[0]) > 0
      ? outcomeOf(true, afterTest("", state))
      : undefined;
  }
  if (/^(command|which|type|hash)$/.test(name)) {
    const [tool = "", ...more] = args.filter((arg) => arg[0] !== "-");
    const isThere = onDisk(state, context);
    const isFound = (name !== "command" || args[0] === "-v") && more.length === 0 &&
      envValue("PATH")?.split(":").some((folder) => isThere(`${folder}/${tool}`, "-x"));
    // Its output is what a later command starts.
    if (isFound) context.stdout?.push(`${tool}\n`);
    return isFound ? outcomeOf(true, state) : undefined;
  }
  if (name === "getopts") return nextOption(args, state);
  const leaving = context.jumps?.[name];
  leaving?.push(state);
  return either(leaving ? [] : [state]);
}

/** Follows a `case`, `for`, `while`, `[[` or `((`. */
export function walkNode(node: SyntaxNode, states: State[], context: Context): Outcome {
  return anyOf(states.map((state) => {
    if (node.type === "Case") return walkCase(node, afterTest("", state), context);
    if (node.type === "For") return walkFor(node, state, context);
    if (node.type === "While") return walkWhile(node, state, context);
    if (node.type === "TestCommand") {
      const tested = JSON.stringify(node.expression);
      return outcomeOf(expressionHolds(node.expression, state, context), afterTest(tested, state));
    }
    forEachChild(node, (child) => void context.walk(child, [state], context));
    return outcomeOf(
      node.type === "ArithmeticCommand" ? sumHolds(node.body, state) : undefined,
      state,
    );
  }));
}

// `${NAME:-}` is taken to be empty if nothing set it, which is only a guess.
function afterTest(text: string, state: State): State {
  const isGuess = [...text.matchAll(/\$\{([A-Z]\w*):?-\}/g)].some(([, name]) =>
    !state.variables.has(name)
  );
  return withVariables(state, [[GUESSED, isGuess ? "" : undefined]]);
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
