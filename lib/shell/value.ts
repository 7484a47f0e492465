// A shell value is a string in which Unicode noncharacters stand for what the text does not say.
// They survive concatenation, pipes and a second parse, so partly known values need no other code.

import { isAbsolute, resolvePath } from "../base/system/paths.ts";
import { replaceRare } from "../base/text/plain.ts";

/** Text from outside the line, such as an environment variable. It may be empty. */
export const UNKNOWN = "\ufdd0";
/** What some program printed. */
export const OUTPUT = "\ufdd1";
/** Text from the network. */
export const DOWNLOAD = "\ufdd2";
/** A name that the line itself picked, such as a match of `find`. As a path it is relative. */
export const SOME = "\ufdd3";
/** An unquoted `*`. */
export const STAR = "\ufdd4";
// An unquoted `?`.
const ANY = "\ufdd5";
/** The `[` of an unquoted `[...]`. */
export const CLASS = "\ufdd6";
/** Separates the fields of an expansion and the items of an array. */
export const BREAK = "\ufdd7";

/** Text in which nothing can be taken for a marker. */
export function withoutMarkers(text: string): string {
  return replaceRare(text, /[\ufdd0-\ufddf]/g, "\ufffd");
}

/** Whether all of the value is known. A glob counts as known. */
export function isKnown(value: string): boolean {
  return !/[\ufdd0-\ufdd3]/.test(value);
}

/** Whether the value could start with anything. As a path it could be anywhere. */
export function isFloating(value: string): boolean {
  return value[0] === UNKNOWN || value[0] === OUTPUT || value[0] === DOWNLOAD;
}

/** Whether the shell would match the value against file names. */
export function isGlob(value: string): boolean {
  return /[\ufdd4-\ufdd6]/.test(value);
}

/** The text with its wildcards switched on. */
export function asGlob(text: string): string {
  return text.replace(
    /[*?]|\[(?=[^\]]{1,64}\])/g,
    (c) => c === "*" ? STAR : c === "?" ? ANY : CLASS,
  );
}

/** The globs that a search's filter such as `*.{js,ts}` stands for, as far as `most` allows. */
export function choicesOf(filter: string, most = 16): string[] {
  const braces = filter.length < 1000 && /\{([^{},]*,[^{}]*)\}/.exec(filter);
  const choices = braces ? braces[1].split(",") : [];
  if (!braces || choices.length > most) return [filter];
  return choices.flatMap((choice) =>
    choicesOf(filter.replace(braces[0], () => choice), most / choices.length)
  );
}

/** The value with its wildcards as plain text. */
export function asText(value: string): string {
  return value.replaceAll(STAR, "*").replaceAll(ANY, "?").replaceAll(CLASS, "[").replaceAll(
    BREAK,
    " ",
  );
}

/** The value for a reader. */
export function shown(value: string): string {
  return asText(value).replaceAll(DOWNLOAD, "<download>").replace(/[\ufdd0-\ufdd3]+/g, "<unknown>");
}

/** Whether one name of a path, which may be a shell glob, matches a file name. */
export function matchesName(pattern: string, name: string): boolean {
  if (!isGlob(pattern)) return pattern === name;
  if (name[0] === "." && pattern[0] !== ".") return false;
  // Unlike a regular expression, going back only to the last star cannot take exponential time.
  let at = 0, next = 0, afterStar = -1, retry = 0;
  while (next < name.length) {
    const end = pattern[at] === CLASS ? Math.max(at, pattern.indexOf("]", at + 2)) : at;
    if (pattern[at] === STAR) [afterStar, retry] = [++at, next];
    else if (matchesCharacter(pattern.slice(at, end + 1), name[next])) {
      [at, next] = [end + 1, next + 1];
    } else if (afterStar >= 0) [at, next] = [afterStar, ++retry];
    else return false;
  }
  return pattern.slice(at).replaceAll(STAR, "") === "";
}

function matchesCharacter(token: string, character: string): boolean {
  if (token[0] !== CLASS) return token === ANY || token === character;
  const negated = token[1] === "!" || token[1] === "^";
  const ranges = token.slice(negated ? 2 : 1, -1).match(/.-.|./g) ?? [];
  return negated !== ranges.some((range) => range[0] <= character && character <= range.at(-1)!);
}

/** The path that a value names from a folder: absolute, or floating if either is. */
export function pathFrom(cwd: string, value: string): string {
  const full = isFloating(value) || isAbsolute(value) ? value : `${cwd}/${value}`;
  if (!isFloating(full)) return resolvePath(full);
  const slash = full.indexOf("/");
  return slash < 0
    ? full
    : full.slice(0, slash) + resolvePath(full.slice(slash)).replace(/^\/$/, "");
}
