import { asText } from "../../../shell/value.ts";
import type { Arguments } from "./arguments.ts";
import { KINDS, type Scene } from "./kinds.ts";
import type { Patterns } from "./pack.ts";

const LONGEST_WORD = 2000;

/** Whether the arguments fit any of the patterns. */
export function fits(patterns: Patterns | undefined, args: Arguments, scene: Scene): boolean {
  return [patterns ?? []].flat().some((pattern) => fitsOne(pattern, args, scene));
}

/** The values of the options that a term such as "-c|--command" names. */
export function valuesOf(term: string, { options }: Arguments): (string | undefined)[] {
  const names = term.split("|").map((name) => name.replace(/^--?/, ""));
  return options.filter(({ name }) => names.some((glob) => matchesGlob(glob, name)))
    .map(({ value }) => value);
}

function fitsOne(pattern: string, args: Arguments, scene: Scene): boolean {
  const { operands } = args;
  const isOneOf = (choices: string, word: string | undefined) =>
    word !== undefined &&
    choices.split("|").some((choice) =>
      choice[0] === "<"
        ? KINDS[choice](word, scene)
        : matchesGlob(choice, asText(word.slice(0, LONGEST_WORD)).toLowerCase())
    );
  // Every place among the operands that the terms so far may have led to.
  let places = new Set([0]);
  for (const term of pattern.split(" ")) {
    if (term[0] === "-" || term.startsWith("stdin=")) {
      const [names, choices] = term.split("=");
      const values = names === "stdin" ? [scene.run.stdin] : valuesOf(names, args);
      if (!values.some((value) => !choices || isOneOf(choices, value))) return false;
      continue;
    }
    for (const at of places) {
      if (term === "**" ? at < operands.length : operands[at]?.mayBeValue) places.add(at + 1);
    }
    if (term === "$" && !places.has(operands.length)) return false;
    if (term === "$" || term === "**") continue;
    places = new Set(
      [...places].filter((at) => isOneOf(term, operands[at]?.word)).map((at) => at + 1),
    );
    if (places.size === 0) return false;
  }
  return true;
}

function matchesGlob(glob: string, word: string): boolean {
  if (!glob.includes("*")) return glob === word;
  const [start, ...middle] = glob.split("*");
  const end = middle.pop()!;
  let at = word.startsWith(start) ? start.length : Infinity;
  for (const part of middle) {
    const found = word.indexOf(part, at);
    at = found < 0 ? Infinity : found + part.length;
  }
  return at + end.length <= word.length && word.endsWith(end);
}
