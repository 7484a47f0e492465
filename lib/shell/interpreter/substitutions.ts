// The expansions that only the full parser finds.

import { asGlob, BREAK, OUTPUT, SOME, STAR } from "../value.ts";
import { CLOSE, COMMA, OPEN } from "./braces.ts";
import type { Context } from "./context.ts";
import { charged, expanded, joined, partValue, valueOf } from "./expand.ts";
import { parameterValue } from "./parameters.ts";
import type { State } from "./state.ts";
import type { HereDoc, WordPart } from "./syntax.ts";

type Substitution = Extract<
  WordPart,
  {
    type:
      | "ExtendedGlob"
      | "ProcessSubstitution"
      | `${"Brace" | "Parameter" | "Arithmetic" | "Command"}Expansion`;
  }
>;

/** The text that a here-document feeds in. */
export function hereDocText(doc: HereDoc, state: State, context: Context): string {
  const { text, parts } = doc.body;
  const body = doc.delimiter?.quoted
    ? text
    : parts
    ? joined(parts, state, context, false)
    : text.replace(/\\([$`\\])|\\\n/g, "$1");
  return (doc.operator === "<<-" ? body.replace(/^\t+/gm, "") : body).replaceAll(BREAK, " ");
}

/** The value of a part of a word that a plain line lacks. */
export function substitute(
  part: Substitution,
  state: State,
  context: Context,
  splits: boolean,
): string {
  const { trace, walk } = context;
  switch (part.type) {
    case "ExtendedGlob":
      joined(part.parts ?? [], state, context, false);
      if (part.operator === "!") return STAR;
      return splits ? OPEN + asGlob(part.pattern).replaceAll("|", COMMA) + CLOSE : part.text;
    case "BraceExpansion": {
      const marked = (text: string) =>
        asGlob(text).replace(
          /\\(.)|[{,}]/g,
          (c, escaped) => escaped ?? (c === "{" ? OPEN : c === "," ? COMMA : CLOSE),
        );
      if (!splits) return part.parts ? `{${joined(part.parts, state, context, false)}}` : part.text;
      const inner = part.parts?.map((inner) =>
        inner.type === "Literal" ? marked(inner.text) : partValue(inner, state, context, true)
      );
      return inner ? OPEN + inner.join("") + CLOSE : marked(part.text);
    }
    case "ParameterExpansion":
      trace.handle(part.text);
      charged(part.parameter, state, context);
      return expanded(
        parameterValue(part, state, (word) => valueOf(word, state, context)),
        context,
        splits,
      );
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
      if (isWord) return expanded(stdout.join("").trimEnd(), context, splits);
      const file = `/dev/fd/${63 + trace.files.size}`;
      trace.files.set(file, stdout.join(""));
      return file;
    }
  }
}
