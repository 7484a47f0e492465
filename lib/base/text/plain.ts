// deno-lint-ignore-file no-control-regex

const ESCAPE_SEQUENCES = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROLS = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]/g;
const LINE_BREAKS = /\r\n?|[\x0b\x0c\x85\u2028\u2029]/g;
const WIDTH = 49;

/** `replace` for a pattern that seldom matches. V8 makes machine code for a global one at once. */
export function replaceRare(text: string, pattern: RegExp, by: string): string {
  return text.search(pattern) < 0 ? text : text.replace(pattern, by);
}

/** Text without terminal escapes, control or direction characters, and with plain newlines. */
export function plainText(text: string): string {
  const lines = replaceRare(text, LINE_BREAKS, "\n");
  return replaceRare(replaceRare(lines, ESCAPE_SEQUENCES, ""), CONTROLS, "");
}

/** At most `limit` UTF-16 units of the text. A cut ends in an ellipsis and splits no character. */
export function truncate(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Plain text on one line, at most `limit` long. */
export function oneLine(text: string, limit = 200): string {
  return truncate(replaceRare(plainText(text), /\s{2,}|[^\S ]/g, " ").trim(), limit);
}

/** A number with its noun: "1 session", "2 sessions". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** One UTF-16 unit as JSON and JavaScript escape it. */
export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** The line, counted from 1, that holds an offset into the text. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

/** Draws a titled box. Every line gets the left border, so no text can break out of it. */
export function box(title: string, text: string): string {
  return [
    `┌─ ${oneLine(title, 80)} ─`.padEnd(WIDTH, "─"),
    ...plainText(text).trim().split("\n").map((line) => `│ ${line}`.trimEnd()),
    "└".padEnd(WIDTH, "─"),
  ].join("\n");
}

/** Quotes text so that a POSIX shell reads it back as one literal word. */
export function shellQuote(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
