import { SOME } from "../value.ts";
import type { Trace } from "./context.ts";

/** An unquoted `{` of a brace expansion. */
export const OPEN = "\ufdd9";
/** An unquoted `,` in one. */
export const COMMA = "\ufdda";
/** Its `}`. */
export const CLOSE = "\ufddb";

const LONGEST_SEQUENCE = 26;

/** The words that a text with marked braces stands for. */
export function expandBraces(text: string, trace: Trace): string[] {
  const open = trace.handle(text).indexOf(OPEN);
  const choices: string[] = [];
  for (let at = open + 1, start = at, depth = 0; open >= 0 && at < text.length; at++) {
    if (text[at] === OPEN) depth++;
    else if (text[at] === CLOSE && depth > 0) depth--;
    else if (depth === 0 && (text[at] === COMMA || text[at] === CLOSE)) {
      choices.push(text.slice(start, at));
      start = at + 1;
      if (text[at] === COMMA) continue;
      return (choices.length > 1 ? choices : sequence(choices[0])).flatMap((choice) =>
        expandBraces(text.slice(0, open) + choice + text.slice(start), trace)
      );
    }
  }
  return [text.replaceAll(OPEN, "{").replaceAll(COMMA, ",").replaceAll(CLOSE, "}")];
}

function sequence(text: string): string[] {
  if (!/^-?\w+\.\.-?\w+(\.\.-?\d+)?$/.test(text)) return [`{${text}}`];
  const [, from, to] = /^(0|[1-9]\d*)\.\.([1-9]\d*)$/.exec(text) ?? [];
  const length = Number(to) - Number(from) + 1;
  if (!(length > 0 && length <= LONGEST_SEQUENCE)) return [SOME];
  return Array.from({ length }, (_, at) => String(Number(from) + at));
}
