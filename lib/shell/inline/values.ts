import { isAbsolute } from "../../base/system/paths.ts";
import { SOME } from "../value.ts";
import { type Language, nestingOf, split, type Token } from "./tokens.ts";

const HOME =
  /^(.*\.)?(homedir\(\)|home(\(\))?|env\.HOME|(environ|get|getenv|\$?ENV|env)[[({]['"]?HOME['"]?[\])}])$/;
const HERE = /^(.*\.)?(getcwd|cwd|pwd)(\(\))?$/;
// Functions that make a path of their arguments, and methods that change nothing which matters.
const PATH =
  /^((os\.)?path|File|pathlib|shlex|Pathname|require\((node:)?path\)|)\.?(join|resolve|Path|new|str|split|expanduser|expand_path|abspath|realpath|glob)$/;
const METHODS = /^(\.(expanduser|resolve|absolute|strip|split|format)\([^()]*\)|%.*)*$/s;
const LONGEST = 16 * 1024;
const DEEPEST = 16;

/** A string or a list of strings. Undefined for what is not a literal. */
export type Value = string | string[] | undefined;

/** Works out literals, the home folder, paths joined from them, and the variables that hold them. */
export class Values {
  readonly variables = new Map<string, Value>();

  constructor(readonly language: Language, readonly home: string) {}

  of(tokens: Token[] = [], depth = 0): Value {
    if (tokens.length === 0 || depth > DEEPEST) return undefined;
    const joined = (isOperator: (text: string) => boolean, joint: string) => {
      const pieces = split(tokens, isOperator);
      return pieces.length > 1 ? [this.#joined(pieces, joint, depth)] : undefined;
    };
    const sum = joined((text) => text === (this.language === "perl" ? "." : "+"), "") ??
      joined((text) => text === "/", "/");
    return sum ? sum[0] : this.#term(tokens, depth + 1);
  }

  // Only what starts with a literal is judged. The parts after it may be anything.
  #joined(pieces: Token[][], joint: string, depth: number): Value {
    const values = pieces.map((piece) => this.of(piece, depth + 1));
    const root = joint && this.language === "python"
      ? values.findLastIndex((value) => typeof value === "string" && isAbsolute(value))
      : 0;
    if (values[0] === undefined) return undefined;
    const parts = values.slice(Math.max(0, root)).flatMap((value) => value ?? SOME);
    if (parts.reduce((sum, part) => sum + 1 + part.length, 0) > LONGEST) return undefined;
    return Array.isArray(values[0]) ? parts : parts.join(joint);
  }

  #term(tokens: Token[], depth: number): Value {
    const spelt = (some: Token[]) => some.map(({ text }) => text).join("");
    const [first] = tokens;
    if (first.kind === "words") return first.text.trim().split(/\s+/);
    if (first.kind === "string" || first.kind === "command") {
      const rest = spelt(tokens.slice(1));
      const text = this.#filled(first);
      if (!METHODS.test(rest)) return undefined;
      if (rest === ".split()") return text.trim().split(/\s+/);
      return rest ? text.replace(/%[sd]|\{\w*\}/g, SOME) : text;
    }
    const named = this.#named(spelt(tokens));
    const isLoaded = first.text === "require";
    const open = tokens.findIndex((token, at) => nestingOf(token) > 0 && !(isLoaded && at === 1));
    if (named !== undefined || open < 0) return named;
    let close = open;
    for (let level = 1; level > 0 && ++close < tokens.length;) level += nestingOf(tokens[close]);
    const [callee, rest] = [spelt(tokens.slice(0, open)), spelt(tokens.slice(close + 1))];
    const items = split(tokens.slice(open + 1, close), (text) => text === ",");
    if (!METHODS.test(rest)) return undefined;
    if (callee === "" && (first.text === "[" || items.length > 1)) {
      return items.flatMap((item) => this.of(item, depth) ?? SOME);
    }
    if (callee !== "" && !PATH.test(callee)) return undefined;
    const path = this.#joined(items, "/", depth);
    if (typeof path !== "string") return path;
    if (callee.endsWith("split")) return path.trim().split(/\s+/);
    return /expand|glob/.test(callee + rest) ? path.replace(/^~(?=\/|$)/, () => this.home) : path;
  }

  #named(text: string): Value {
    if (text.length > 200) return undefined;
    return HOME.test(text) ? this.home : HERE.test(text) ? "." : this.variables.get(text);
  }

  #filled({ text, holes }: Token): string {
    let left = LONGEST;
    return !holes ? text : text.replace(holes, (_, expression) => {
      const value = this.#named(expression);
      return typeof value === "string" && (left -= value.length) > 0 ? value : SOME;
    });
  }
}
