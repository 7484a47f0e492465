// From a word as written to the arguments that a program receives.

import { basename, dirname } from "../../base/system/paths.ts";
import { asGlob, BREAK, CLASS, UNKNOWN } from "../value.ts";
import type { Context } from "./context.ts";
import { variableValue } from "./parameters.ts";
import { parser } from "./parser.ts";
import type { State } from "./state.ts";
import type { Word, WordPart } from "./syntax.ts";

// Keeps a field that is only a pair of quotes.
const QUOTES = "\ufdd8";

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, state: State, context: Context): string[] {
  context.trace.spend(1);
  const text = expand(word, state, context, true);
  if (!/[\ufdd7-\ufddb]/.test(text)) return text === "" ? [] : [text];
  const choices = /[\ufdd9-\ufddb]/.test(text)
    ? parser().expandBraces(text, context.trace)
    : [context.trace.handle(text)];
  const fields = choices.flatMap((choice) => choice.split(BREAK));
  context.trace.spend(fields.length);
  return fields.filter((field) => field !== "").map((field) => field.replaceAll(QUOTES, ""));
}

/** The one value of a word where the shell does not split it, as in an assignment. */
export function valueOf(word: Word, state: State, context: Context): string {
  return expand(word, state, context, false).replaceAll(BREAK, " ");
}

function expand(word: Word, state: State, context: Context, splits: boolean): string {
  const text = word.parts ? joined(word.parts, state, context, splits) : word.value;
  const tilde = word.text.includes("~") && /^(\w+=)?~([\w.+-]*)(?=\/|$)/.exec(word.text);
  if (!tilde) return text;
  return (tilde[1] ?? "") + tildeFolder(tilde[2], state) + text.slice(tilde[0].length);
}

function tildeFolder(user: string, state: State): string {
  if (user === "+" || user === "-") return variableValue(user === "+" ? "PWD" : "OLDPWD", state);
  const home = variableValue("HOME", state);
  if (user === "" || user === basename(home)) return home;
  return `${home === UNKNOWN || dirname(home) === "/" ? "/home" : dirname(home)}/${user}`;
}

/** The name, once its variable is paid for: picking a small piece still takes a pass over it. */
export function charged(name: string, { variables }: State, { trace }: Context): string {
  trace.handle(variables.get(name) ?? (/^\d/.test(name) && variables.get("@") || ""));
  return name;
}

/** The values of some parts of a word, as one text. */
export function joined(
  parts: readonly WordPart[],
  state: State,
  context: Context,
  splits: boolean,
): string {
  return parts.map((part) => partValue(part, state, context, splits)).join("");
}

/** What an expansion gives: unless it is quoted, blanks split it and it may be a glob. */
export function expanded(value: string, { trace }: Context, splits: boolean): string {
  return splits ? asGlob(trace.handle(value)).replace(/[ \t\n]+/g, BREAK) : trace.handle(value);
}

/** The value of one part of a word. */
export function partValue(part: WordPart, state: State, context: Context, splits: boolean): string {
  const quotes = splits ? QUOTES : "";
  switch (part.type) {
    case "Literal":
      return part.value;
    case "SingleQuoted":
    case "AnsiCQuoted":
      return quotes + part.value;
    case "DoubleQuoted":
    case "LocaleString": {
      const text = joined(part.parts, state, context, false);
      if (text === "" && part.text.includes("@")) return "";
      return quotes + text.replaceAll(BREAK, BREAK + quotes);
    }
    case "Glob":
      if (!part.parts) return splits ? asGlob(part.text) : part.text;
      return `${splits ? CLASS : "["}${joined(part.parts, state, context, false)}]`;
    case "SimpleExpansion":
      return expanded(
        variableValue(charged(part.text.slice(1), state, context), state),
        context,
        splits,
      );
    default:
      return parser().substitute(part, state, context, splits);
  }
}
