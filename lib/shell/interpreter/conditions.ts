// Whether a test holds. Undefined stands for "it may or may not".

import { statOf } from "../../base/system/files.ts";
import { asText, isGlob, isKnown, matchesName, pathFrom, UNKNOWN } from "../value.ts";
import type { Context } from "./context.ts";
import { fieldsOf, valueOf } from "./expand.ts";
import type { State } from "./state.ts";
import type { TestExpression, Word } from "./syntax.ts";

type Truth = boolean | undefined;
type IsThere = (path: string, test: string) => boolean;

/** Tells whether a file is sure to be there, so that a script will not fetch or install it. */
export function onDisk({ cwd }: State, { trace, origin }: Context): IsThere {
  return (name, test) => {
    const path = pathFrom(cwd, name);
    trace.spend(8 + trace.runs.length / 64);
    const mayBeGone = trace.runs.some((run) =>
      /^(rm|rmdir|rimraf|mv)$/.test(run.name) &&
      run.args.some((arg) => path.startsWith(pathFrom(run.cwd, arg).split(/[\ufdd0-\ufdd6]/, 1)[0]))
    );
    if (name === "" || !isKnown(path) || origin?.remote || mayBeGone) return false;
    const file = statOf(path);
    return file !== undefined && (test === "-e" || file.isDirectory === (test === "-d"));
  };
}

/** Whether a value matches a pattern. A variable from outside is taken to have no special value. */
export function matches(value: string, pattern: string): Truth {
  if (!isKnown(pattern) || isGlob(value)) return undefined;
  if (!isKnown(value) && value !== UNKNOWN) return asText(pattern) === "*" || undefined;
  if (value === UNKNOWN && pattern === "") return undefined;
  // The "x" keeps a leading dot from being special, as it is in file names.
  return matchesName(`x${pattern}`, `x${value}`);
}

/** The pattern that a word is in `case` and `[[`. */
export function patternOf(word: Word, state: State, context: Context): string {
  const fields = fieldsOf(word, state, context);
  return fields.length > 1 ? UNKNOWN : fields[0] ?? "";
}

/** Whether `test` succeeds with these arguments. */
export function holds(args: string[], isThere: IsThere = () => false): Truth {
  const [first, operator, last] = args;
  const joint = args.length > 4 ? ["-o", "-a"].find((word) => args.includes(word, 1)) : undefined;
  if (joint && args.length < 64) {
    const at = args.indexOf(joint, 1);
    return joined(joint === "-o", [
      holds(args.slice(0, at), isThere),
      holds(args.slice(at + 1), isThere),
    ]);
  }
  if (first === "!" && args.length > 1) return not(holds(args.slice(1), isThere));
  if (args.length < 2) return not(matches(first ?? "", ""));
  if (args.length === 2) {
    if (/^-[defx]$/.test(first)) return isThere(operator, first) || undefined;
    return first === "-n" ? holds([operator]) : first === "-z" ? matches(operator, "") : undefined;
  }
  if (args.length > 3) return undefined;
  if (operator === "=" || operator === "==") return matches(first, last);
  if (operator === "!=") return not(matches(first, last));
  if (!/^\d+$/.test(last)) return undefined;
  if (operator === "-eq") return matches(first, last);
  if (operator === "-ne") return not(matches(first, last));
  if (!/^\d+$/.test(first)) return undefined;
  const more = Number(first) - Number(last);
  return { "-gt": more > 0, "-ge": more >= 0, "-lt": more < 0, "-le": more <= 0 }[operator];
}

/** Whether the expression of a `[[` holds. */
export function expressionHolds(node: TestExpression, state: State, context: Context): Truth {
  switch (node.type) {
    case "TestUnary":
      return holds([node.operator, valueOf(node.operand, state, context)], onDisk(state, context));
    case "TestBinary": {
      const left = valueOf(node.left, state, context);
      // Of regular expressions, only a choice of whole words is decided.
      const words = node.operator === "=~" && /^\^\(([\w|-]+)\)\$$/.exec(node.right.text)?.[1];
      if (words) return joined(true, words.split("|").map((word) => matches(left, word)));
      return holds([left, node.operator, patternOf(node.right, state, context)]);
    }
    case "TestGroup":
      return expressionHolds(node.expression, state, context);
    case "TestNot": {
      const truth = expressionHolds(node.operand, state, context);
      return node.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case "TestLogical": {
      const truths = node.operands.map((operand) => expressionHolds(operand, state, context));
      return joined(node.operator === "||", truths);
    }
  }
}

/** Whether a `((` holds, if it is one variable or compares one with a number. */
export function sumHolds(text: string, { variables }: State): Truth {
  const [, name, operator = "!=", number = "0"] =
    /^\s*\$?(\w+)\s*(?:([=!]=|>)\s*(\d+)\s*)?$/.exec(text) ?? [];
  const value = variables.get(name);
  return value && /^\d+$/.test(value)
    ? holds([value, operator.replace(">", "-gt"), number])
    : undefined;
}

function joined(isOr: boolean, truths: Truth[]): Truth {
  return truths.includes(isOr) ? isOr : truths.includes(undefined) ? undefined : !isOr;
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}
