import { type Launch, lookUp } from "../programs/run.ts";
import { SOME } from "../value.ts";
import { type Action, CALLS } from "./calls.ts";
import { type Language, nestingOf, split, type Token, tokensOf } from "./tokens.ts";
import { Values } from "./values.ts";

const LONGEST_CALL = 400;
const MOST_TOKENS = 200_000;
const STATEMENT_END = /^([;\n]|or|and|if|unless|do|\|)$/;

/** The commands that some code starts and the files that it touches, where it names them. */
export function launchesIn(code: string, language: Language, home: string): Launch[] {
  const tokens = tokensOf(code, language);
  const values = new Values(language, home);
  const launches: Launch[] = [];
  const isLoose = language === "ruby" || language === "perl";
  const hasBareRun = /from subprocess import/.test(code);
  const aliases = new Map<string, string>();
  let cwd = ".";
  let left = MOST_TOKENS;
  // The tokens up to the end of the statement or bracket.
  const from = (start: number, isBracketed = false) => {
    let end = start;
    for (let depth = 0; end < tokens.length && end < start + LONGEST_CALL; end++) {
      const { kind, text } = tokens[end];
      const isEnd = !isBracketed && depth === 0 && kind !== "string" && STATEMENT_END.test(text);
      if (isEnd || (depth += nestingOf(tokens[end])) < 0) break;
    }
    left -= end - start;
    return tokens.slice(start, end).filter(({ kind, text }) => kind !== "other" || text !== "\n");
  };

  for (let at = 0; at < tokens.length && left > 0; at++) {
    const { kind, text } = tokens[at];
    const [before, next] = [tokens[at - 1]?.text, tokens[at + 1]];
    if (kind === "command") launches.push({ script: String(values.of([tokens[at]])), cwd });
    if (kind !== "name" || next === undefined) continue;
    const follows = next.kind === "other" ? next.text : "";
    if (before === "for" || before === "as") values.variables.delete(text);
    else if (follows === "=" && !/^[.(,]$/.test(before)) {
      values.variables.set(text, values.of(from(at + 2)));
    }
    const original = originalAt(tokens, at);
    if (original) aliases.set(text, original);
    const call = lookUp(CALLS[language], aliases.get(text) ?? text) ??
      lookUp(CALLS[language], text);
    if (!call || follows !== "(" && !isLoose || /^(def|function|sub)$/.test(before)) continue;
    const receiver = before === "." ? receiverOf(tokens, at - 1) : [];
    const on = receiver.map(({ text }) => aliases.get(text) ?? text).join("");
    const isPath = language === "python" && /^(open|unlink)$/.test(text) && !call.on!.test(on);
    if (call.on?.test(on) === false && !isPath && !(hasBareRun && on === "")) continue;
    const args = split(follows === "(" ? from(at + 2, true) : from(at + 1), (text) => text === ",");
    if (call.isMethod || isPath) args.unshift(receiver);
    if (call.action === "chdir") cwd = below(cwd, values.of(args[0]));
    else {
      const option = optionIn(args, /^(cwd|chdir)$/);
      const folder = option ? below(cwd, values.of(option)) : cwd;
      // The `remove` of fs-extra needs no option to take a whole folder.
      const isExtra = text.startsWith("remove") && on.includes("fs-extra");
      const found = launchesBy(isExtra ? "removeTree" : call.action, args, values);
      launches.push(...found.map((launch) => ({ ...launch, cwd: folder })));
    }
  }
  return launches;
}

// What a name is imported as: `import a as name`, `name = require("a")` or `name from "a"`.
function originalAt(tokens: Token[], at: number): string | undefined {
  const text = (offset: number) => tokens[at + offset]?.text;
  if (text(1) === "from") return text(2);
  if (text(1) === "=" && text(2) === "require" && text(6) !== ".") return text(4);
  return text(-1) === "as" && tokens[at - 2]?.kind === "name" ? text(-2) : undefined;
}

function below(cwd: string, folder: unknown): string {
  if (typeof folder !== "string" || cwd.length > 4096) return SOME;
  return folder[0] === "/" ? folder : `${cwd}/${folder}`;
}

// What stands before the dot at `end`: names, dots and whole brackets.
function receiverOf(tokens: Token[], end: number): Token[] {
  let start = end;
  for (let depth = 0; start > Math.max(0, end - LONGEST_CALL); start--) {
    const token = tokens[start - 1];
    const isPart = token.kind === "name"
      ? tokens[start].kind === "other" && !/^(await|return|in|with|print)$/.test(token.text)
      : token.text === "." || token.kind === "string" || nestingOf(token) < 0;
    if (depth === 0 && !isPart) break;
    depth -= nestingOf(token);
  }
  return tokens.slice(start, end);
}

// The value of a keyword argument, or of a field of an object among the arguments.
function optionIn(args: Token[][], name: RegExp): Token[] | undefined {
  return args.flatMap((arg) =>
    arg[0]?.text === "{" ? split(arg.slice(1, -1), (text) => text === ",") : [arg]
  ).find(([key, sign]) => name.test(key?.text) && /^(=>?|:)$/.test(sign?.text ?? ":"))?.slice(2);
}

function launchesBy(action: Action, args: Token[][], values: Values): Launch[] {
  const { language } = values;
  const isOption = ([first, sign]: Token[]) => first?.text === "{" || /^(=>?|:)$/.test(sign?.text);
  const plain = args.filter((arg) => !isOption(arg)).map((arg) => values.of(arg));
  if (action === "open" && language === "perl") {
    const [, sign = "<", path] = /^\s*(\+?[<>]+|-?\|-?)?(?::\S+)?\s*(.*?)\s*$/s.exec(
      plain.slice(1, 3).join(" "),
    )!;
    if (sign.includes("|") || path.endsWith("|")) return [{ script: path.replace(/\|$/, "") }];
    return path ? accessTo(path, sign === ">" ? "write" : sign === ">>" ? "append" : "read") : [];
  }
  const [first = values.of(optionIn(args, /^(args|path|file)$/)), second] = plain;
  if (first === undefined) return [];
  const isSet = (name: RegExp) => /^true$/i.test(optionIn(args, name)?.[0]?.text ?? "");
  const paths = language === "perl" ? plain.flatMap((path) => path ?? []) : [first].flat();
  switch (action) {
    case "spawn": {
      const rest = plain.length > 1 ? second : values.of(optionIn(args, /^args$/));
      const words = [first, rest ?? []].flat();
      return [isSet(/^shell$/) ? { script: words.join(" ") } : { words }];
    }
    case "shell": {
      // Ruby and Perl take a command's words as arguments of their own.
      const isList = plain.length > 1 && (language === "ruby" || language === "perl");
      if (isList && !/^[rw]\+?$/.test(String(second))) {
        return [{ words: plain.flatMap((word) => word ?? SOME) }];
      }
      return [Array.isArray(first) ? { words: first } : { script: first }];
    }
    case "open": {
      const mode = String(second ?? values.of(optionIn(args, /^mode$/)) ?? "r");
      return accessTo(paths[0], /[wx]/.test(mode) ? "write" : /a/.test(mode) ? "append" : "read");
    }
  }
  if (action === "removeTree" || action === "remove" && isSet(/^recursive$/)) {
    return [{ words: ["rm", "-r", ...paths.map((path) => path[0] === "-" ? `./${path}` : path)] }];
  }
  const text = typeof second === "string" ? second : undefined;
  return paths.flatMap((path) => accessTo(path, action, text));
}

function accessTo(path: string | undefined, action: Action, text?: string): Launch[] {
  if (!path) return [];
  if (action === "read") return [{ access: { kind: "read", path } }];
  const loses = action === "write" ? "overwritten" : action === "remove" ? "removed" : undefined;
  return [{ access: { kind: "write", path, loses, text } }];
}
