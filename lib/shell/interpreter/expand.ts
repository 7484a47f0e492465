// From a word as written to the arguments that a program receives.

import { basename, dirname } from "../../base/system/paths.ts";
import { asGlob, BREAK, CLASS, OUTPUT, SOME, STAR, UNKNOWN } from "../value.ts";
import { CLOSE, COMMA, expandBraces, OPEN } from "./braces.ts";
import type { Context } from "./context.ts";
import { parameterValue, variableValue } from "./parameters.ts";
import type { State } from "./state.ts";
import type { HereDoc, Word, WordPart } from "./syntax.ts";

// Keeps a field that is only a pair of quotes.
const QUOTES = "\ufdd8";

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, state: State, context: Context): string[] {
  context.trace.spend(1);
  const text = expand(word, state, context, true);
  if (!/[\ufdd7-\ufddb]/.test(text)) return text === "" ? [] : [text];
  const fields = expandBraces(text, context.trace).flatMap((choice) => choice.split(BREAK));
  context.trace.spend(fields.length);
  return fields.filter((field) => field !== "").map((field) => field.replaceAll(QUOTES, ""));
}

/** The one value of a word where the shell does not split it, as in an assignment. */
export function valueOf(word: Word, state: State, context: Context): string {
  return expand(word, state, context, false).replaceAll(BREAK, " ");
}

/** The text that a here-document feeds in. */
export function hereDocText(doc: HereDoc, state: State, context: Context): string {
  const { text, parts } = doc.body;
  const body = doc.delimiter?.quoted
    ? text
    : parts?.map((part) => partValue(part, state, context, false)).join("") ??
      text.replace(/\\([$`\\])|\\\n/g, "$1");
  return (doc.operator === "<<-" ? body.replace(/^\t+/gm, "") : body).replaceAll(BREAK, " ");
}

function expand(word: Word, state: State, context: Context, splits: boolean): string {
  const text = word.parts?.map((part) => partValue(part, state, context, splits)).join("") ??
    word.value;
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

// Picking a small piece from a large variable still takes a pass over it.
function charged(name: string, { variables }: State, { trace }: Context): string {
  trace.handle(variables.get(name) ?? (/^\d/.test(name) && variables.get("@") || ""));
  return name;
}

function partValue(part: WordPart, state: State, context: Context, splits: boolean): string {
  const { trace, walk } = context;
  const quotes = splits ? QUOTES : "";
  const joined = (parts: readonly WordPart[], splits: boolean) =>
    parts.map((inner) => partValue(inner, state, context, splits)).join("");
  const result = (value: string) =>
    splits ? asGlob(trace.handle(value)).replace(/[ \t\n]+/g, BREAK) : trace.handle(value);
  switch (part.type) {
    case "Literal":
      return part.value;
    case "SingleQuoted":
    case "AnsiCQuoted":
      return quotes + part.value;
    case "DoubleQuoted":
    case "LocaleString": {
      const text = joined(part.parts, false);
      if (text === "" && part.text.includes("@")) return "";
      return quotes + text.replaceAll(BREAK, BREAK + quotes);
    }
    case "Glob":
      if (!part.parts) return splits ? asGlob(part.text) : part.text;
      return `${splits ? CLASS : "["}${joined(part.parts, false)}]`;
    case "ExtendedGlob":
      joined(part.parts ?? [], false);
      if (part.operator === "!") return STAR;
      return splits ? OPEN + asGlob(part.pattern).replaceAll("|", COMMA) + CLOSE : part.text;
    case "BraceExpansion": {
      const marked = (text: string) =>
        asGlob(text).replace(
          /\\(.)|[{,}]/g,
          (c, escaped) => escaped ?? (c === "{" ? OPEN : c === "," ? COMMA : CLOSE),
        );
      if (!splits) return part.parts ? `{${joined(part.parts, false)}}` : part.text;
      const inner = part.parts?.map((inner) =>
        inner.type === "Literal" ? marked(inner.text) : partValue(inner, state, context, true)
      );
      return inner ? OPEN + inner.join("") + CLOSE : marked(part.text);
    }
    case "SimpleExpansion":
      return result(variableValue(charged(part.text.slice(1), state, context), state));
    case "ParameterExpansion":
      trace.handle(part.text);
      charged(part.parameter, state, context);
      return result(parameterValue(part, state, (word) => valueOf(word, state, context)));
    case "ArithmeticExpansion":
      trace.handle(part.text);
      if (part.expression) walk(part.expression, [state], context);
      return SOME;
    case "CommandExpansion":
    case "ProcessSubstitution": {
      // The parser reads a substitution only now, and again at each level of nesting.
      trace.handle(part.text);
      const isWord = part.type === "CommandExpansion";
      const stdout: string[] = part.script ? [] : [OUTPUT];
      context.captured?.push(stdout);
      const inner = { ...context, stdout, isWord, captured: undefined };
      if (part.script) walk(part.script, [state], inner);
      if (isWord) return result(stdout.join("").trimEnd());
      const file = `/dev/fd/${63 + trace.files.size}`;
      trace.files.set(file, stdout.join(""));
      return file;
    }
  }
}
