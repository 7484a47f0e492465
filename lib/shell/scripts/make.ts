// The plain rules of a Makefile. Pattern rules and make's functions are not followed.

import { statOf } from "../../base/system/files.ts";
import { parseOptions } from "../programs/options.ts";
import type { Launch, Run } from "../programs/run.ts";
import { asText, isKnown, pathFrom, SOME, UNKNOWN } from "../value.ts";
import type { ScriptFiles } from "./files.ts";

const SPEC = "C|directory= f|file|makefile= I|include-dir= o|old-file= W|what-if= E|eval= j? l? " +
  "O? B|always-make n|just-print|dry-run|recon q|question t|touch v|version h|help";
const ASSIGNMENT = /^(?:(?:export|override)\s+)*([\w.-]+)\s*([:+?!]*)=\s*(.*)/s;
const REFERENCE = /\$(?:[({]([\w.-]+)[)}]|([^({])|[({])/g;
const MOST_CHARACTERS = 2 ** 20;
const MOST_EXPORTS = 100;
const DEEPEST = 32;

type Variables = Map<string, string>;

interface Rule {
  needs: string[];
  recipe: string[];
  /** The assignments that hold for this target only. */
  own: Variables;
}

/** The recipes that `make` may run for its goals. */
export function makeLaunches({ args, cwd, variables }: Run, files: ScriptFiles): Launch[] {
  const { operands, has, values } = parseOptions(args.map(asText), SPEC);
  if (has("n", "q", "t", "v", "h")) return [];
  const folder = values("C").reduce(pathFrom, cwd);
  const makefile = new Makefile(folder, files);
  for (const [name, value] of variables ?? []) {
    if (variables!.has(`export ${name}`)) makefile.variables.set(name, value);
  }
  for (const [, name, , value] of operands.map((word) => ASSIGNMENT.exec(word) ?? [])) {
    if (name) makefile.fixed.set(name, value);
  }
  const goals = operands.filter((word) => !/=|^\d+$/.test(word));
  makefile.fixed.set("MAKECMDGOALS", goals.join(" "));
  if (has("f")) values("f").forEach((name) => makefile.read(name));
  else ["GNUmakefile", "makefile", "Makefile"].some((name) => makefile.read(name));

  const seen = new Set<string>();
  const launches = (target: string, chain: string[], inherited: Variables): Launch[] => {
    const rule = makefile.rules.get(target);
    if (!rule || seen.has(target) || chain.length > DEEPEST) return [];
    seen.add(target);
    // A file that needs nothing is made only once, as a downloaded tool is.
    const isMade = rule.needs.length === 0 && goals.length < 2 && !has("B") &&
      !makefile.rules.get(".PHONY")?.needs.includes(target) &&
      statOf(pathFrom(folder, target))?.isFile;
    if (isMade && chain.length > 0) return [];
    const via = [...chain, `make ${target}`];
    const { needs, recipe, own } = rule;
    const scope = new Map([...inherited, ...own]);
    const before = needs.flatMap((need) => launches(need, via, scope));
    scope.set("@", target).set("<", needs[0] ?? "").set("^", needs.join(" "));
    const lines = recipe.map((line) => makefile.expand(line, scope).replace(/^[\s@+-]+/, ""));
    const scripts = makefile.rules.has(".ONESHELL") ? [lines.join("\n")] : lines;
    const env = [...makefile.exported, ...makefile.fixed.keys()].slice(0, MOST_EXPORTS)
      .map((name): [string, string] => [name, makefile.expand(`$(${name})`, scope)]);
    return [...before, ...scripts.map((script) => ({ script, cwd: folder, env, via }))];
  };
  const usual = makefile.expand(makefile.variables.get(".DEFAULT_GOAL") ?? "").trim();
  return (goals.length > 0 ? goals : [usual]).flatMap((goal) => launches(goal, [], new Map()));
}

class Makefile {
  readonly rules = new Map<string, Rule>();
  readonly variables: Variables = new Map([["MAKE", "make"], ["RM", "rm -f"]]);
  /** From the command line, which the file cannot change. */
  readonly fixed: Variables = new Map();
  readonly exported = new Set<string>();
  #seen = new Set<string>();
  #left = MOST_CHARACTERS;

  constructor(readonly folder: string, readonly files: ScriptFiles) {
    this.variables.set("CURDIR", folder).set("PWD", folder);
  }

  /** Takes in a file. False if it is not there. */
  read(name: string): boolean {
    const path = pathFrom(this.folder, name);
    const text = this.#seen.has(path) ? undefined : this.files.text(path);
    this.#seen.add(path);
    // For each open conditional: whether its lines count, and whether a later branch still may.
    const open: { isOn: boolean; isDone: boolean }[] = [];
    let current: Rule[] = [];
    let isDefining = false;
    for (const raw of text?.replace(/\\\n\t?/g, " ").split("\n") ?? []) {
      const line = raw.replace(/(?<!\\)#.*/, "").trim();
      const isOn = open.every(({ isOn }) => isOn);
      const [, isElse, condition] = /^(else\b\s*)?(ifn?(?:eq|def)\b.*)?/.exec(line)!;
      if (isDefining) isDefining = line !== "endef";
      else if (raw[0] === "\t" && current.length > 0) {
        if (isOn) current.forEach(({ recipe }) => recipe.push(raw));
      } else if (isElse || condition) {
        const wasDone = isElse ? open.pop()?.isDone : false;
        const truth = condition ? this.#holds(condition) : true;
        open.push({ isOn: !wasDone && truth === true, isDone: wasDone || truth !== false });
      } else if (line === "endif") open.pop();
      else if (/^((export|override)\s+)*define\s/.test(line)) isDefining = true;
      else if (isOn && line !== "") current = this.#take(line);
    }
    return text !== undefined;
  }

  /** The text with its variables filled in. What a function gives is not known. */
  expand(text: string, scope?: Variables, depth = 0): string {
    if (depth > DEEPEST || (this.#left -= 8 + text.length) < 0) return UNKNOWN;
    let result = "", at = 0;
    for (const { 0: whole, 1: long, 2: short, index } of text.matchAll(REFERENCE)) {
      if (index < at) continue;
      const name = long ?? short;
      const value = this.fixed.get(name) ?? scope?.get(name) ?? this.variables.get(name) ?? UNKNOWN;
      result += text.slice(at, index) +
        (name === "$" ? name : name ? this.expand(value, scope, depth + 1) : SOME);
      at = index + whole.length;
      for (let open = name ? 0 : 1; open > 0 && at < text.length; at++) {
        open += "({".includes(text[at]) ? 1 : ")}".includes(text[at]) ? -1 : 0;
      }
    }
    return result + text.slice(at);
  }

  // A variable from outside is taken to be unset. Undefined if it depends on a function.
  #holds(condition: string): boolean | undefined {
    const [, not, kind, rest] = /^if(n?)(eq|def)\s*(.*)/.exec(condition)!;
    const text = this.expand(kind === "def" ? `$(${rest})` : rest).replaceAll(UNKNOWN, "");
    if (kind === "def") return (text !== "") !== Boolean(not);
    const [, left, right] = /^\(([^,]*),(.*)\)$/.exec(text) ?? /^.(.*?)["'] +.(.*).$/.exec(text) ??
      [];
    if (left === undefined || !isKnown(text)) return undefined;
    return (left.trim() === right.trim()) !== Boolean(not);
  }

  // Returns the rules that the recipe lines after this one belong to.
  #take(line: string): Rule[] {
    const words = (text: string) => this.expand(text).match(/[^\s|]+/g) ?? [];
    if (this.#assign(line, this.variables)) return [];
    if (/^[-s]?include\s/.test(line)) {
      // An included file of secrets must not put them into a reason.
      words(line).slice(1).filter((name) => !/\.env\b/.test(name)).forEach((name) =>
        this.read(name)
      );
      return [];
    }
    const [, targets, rest = "", recipe] = /^([^:]+)::?([^;]*)(?:;(.*))?/.exec(line) ?? [];
    return words(targets ?? "").filter((target) => !target.includes("%")).map((target) => {
      const rule: Rule = this.rules.get(target) ?? { needs: [], recipe: [], own: new Map() };
      this.rules.set(target, rule);
      if (this.#assign(rest.trim(), rule.own)) return rule;
      rule.needs.push(...words(rest));
      if (recipe) rule.recipe.push(recipe);
      if (target[0] !== ".") this.#assign(`.DEFAULT_GOAL ?= ${target}`, this.variables);
      return rule;
    });
  }

  #assign(line: string, into: Variables): boolean {
    const [, name, operator, text] = ASSIGNMENT.exec(line) ?? [];
    if (!name) return false;
    if (line.startsWith("export ")) this.exported.add(name);
    const before = into.get(name) ?? this.variables.get(name);
    if (operator === "!") into.set(name, SOME);
    else if (operator === "+") into.set(name, `${before ?? ""} ${text}`);
    else if (operator === "?") into.set(name, before ?? text);
    else into.set(name, operator ? this.expand(text).replaceAll("$", "$$$$") : text);
    return true;
  }
}
