// Whether a test holds. Undefined stands for "it may or may not".

import { asText, isGlob, isKnown, matchesName, UNKNOWN } from "../value.ts";
import type { Context } from "./context.ts";
import { fieldsOf, valueOf } from "./expand.ts";
import type { State } from "./state.ts";
import type { TestExpression, Word } from "./syntax.ts";

type Truth = boolean | undefined;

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
export function holds(args: string[]): Truth {
  const [first, operator, last] = args;
  if (first === "!" && args.length > 1) return not(holds(args.slice(1)));
  if (args.length < 2) return not(matches(first ?? "", ""));
  if (args.length === 2) {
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
      return holds([node.operator, valueOf(node.operand, state, context)]);
    case "TestBinary": {
      const left = valueOf(node.left, state, context);
      return holds([left, node.operator, patternOf(node.right, state, context)]);
    }
    case "TestGroup":
      return expressionHolds(node.expression, state, context);
    case "TestNot": {
      const truth = expressionHolds(node.operand, state, context);
      return node.negations.length % 2 === 1 ? not(truth) : truth;
    }
    case "TestLogical": {
      const decisive = node.operator === "||";
      const truths = node.operands.map((operand) => expressionHolds(operand, state, context));
      if (truths.includes(decisive)) return decisive;
      return truths.includes(undefined) ? undefined : !decisive;
    }
  }
}

function not(truth: Truth): Truth {
  return truth === undefined ? undefined : !truth;
}
