// The files of programs whose arguments take more than a row of a table to read.

import { basename } from "../../base/system/paths.ts";
import type { Disk } from "../disk.ts";
import { asGlob, asText, choicesOf, pathFrom, STAR } from "../value.ts";
import { parseGit } from "./git.ts";
import { type Options, parseOptions } from "./options.ts";
import type { Run } from "./run.ts";

/** The files of one command, as it names them. */
export interface Files {
  read?: string[];
  write?: string[];
  /** Read with all that lies below them. */
  readTree?: string[];
  /** Removed or replaced with all that lies below them. */
  writeTree?: string[];
}

// The first operand is a pattern or a program, unless an option gives that.
function inputsOf(options: Options): string[] {
  const operands = options.operands.filter((operand, at) =>
    at > 0 || operand !== "" || !options.has("i")
  );
  return operands.slice(options.has("e", "f") ? 0 : 1);
}

/** The files of a filter such as `sed`, which may change them in place. */
export function filtered(options: Options, inPlace: boolean): Files {
  return inPlace
    ? { write: inputsOf(options) }
    : { read: [...inputsOf(options), ...options.values("f")] };
}

/** The files of `jq` and `yq`. */
export function queried(_: Options, { name, args }: Run): Files {
  // These options take two words, the second of which is a text or a file.
  const isAt = (at: number, option: RegExp) => option.test(args[at] ?? "");
  const pair = /^--(arg|argjson|slurpfile|rawfile)$/;
  const rest = args.filter((_, at) => !isAt(at - 1, pair) && !isAt(at - 2, pair));
  const isYq = name === "yq";
  // `-e` goes by its long name, since it does not give the program as it does for sed.
  const options = parseOptions(
    rest.slice(isYq && /^(ea?|eval(-all)?)$/.test(args[0]) ? 1 : 0),
    `f|from-file= indent= exit-status|e ${isYq ? "i|inplace o|output-format= p= I=" : "L="}`,
  );
  if (isYq && /\.ya?ml$/.test(options.operands[0])) return { read: options.operands };
  const { read = [], write = [] } = filtered(options, options.has("i"));
  return { read: [...read, ...args.filter((_, at) => isAt(at - 2, /^--(slurp|raw)file$/))], write };
}

/** The files of a search such as `grep`. */
export function searched(options: Options): Files {
  if (options.has("files")) return {};
  const picked = options.values("g").filter((glob) => glob[0] !== "!")
    .flatMap((glob) => choicesOf(glob)).map((glob) => asGlob(basename(glob)));
  return { read: [...inputsOf(options), ...options.values("f"), ...picked] };
}

/** The files of `cp`, `mv` and their like. */
export function copied(options: Options, { name, cwd }: Run, disk: Disk): Files {
  const isLocal = (path: string) => !/^(scp|rsync)$/.test(name) || !/^[^/]+:/.test(path);
  const named = name === "rsync" ? undefined : options.value("t");
  const sources = named ? options.operands : options.operands.slice(0, -1);
  const target = named ?? options.operands.at(-1);
  if (target === undefined || sources.length === 0) return {};
  const isFile = options.has("T") || disk.stat(pathFrom(cwd, target))?.isFile;
  const itemsOf = (source: string) => {
    const path = pathFrom(cwd, source);
    const isContents = /(^|\/)\.\.?\/?$/.test(source) || (name === "rsync" && source.endsWith("/"));
    if (!isContents) return [source, ...disk.matches(path)];
    return [STAR, `.${STAR}`].flatMap((names) => disk.matches(`${path}/${names}`));
  };
  // A glob's names come from the source folder, not from the one that they are copied into.
  const inside = isFile
    ? []
    : sources.flatMap(itemsOf).map((item) => `${target}/${asText(basename(item))}`);
  return {
    readTree: name === "mv" || name === "ln" ? [] : sources.filter(isLocal),
    write: [target].filter(isLocal),
    writeTree: [...inside.filter(isLocal), ...name === "mv" ? sources : []],
  };
}

/** The files of `tar`. */
export function archived(_: Options, { args }: Run): Files {
  // The first argument of tar holds options even without a dash.
  const options = parseOptions(
    args.map((arg, at) => at === 0 && arg[0] !== "-" ? `-${arg}` : arg),
    "f|file= C|directory= exclude= X= c|create x|extract|get",
  );
  if (!options.has("c")) return { write: options.has("x") ? options.values("C") : [] };
  const folder = options.value("C");
  return {
    readTree: options.operands.map((path) => folder ? `${folder}/${path}` : path),
    write: options.values("f"),
  };
}

/** The files that a patch, given as an argument or as input, changes. */
export function patched({ args, stdin = "" }: Run): string[] {
  const headers =
    /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b\/)?|--- a\/)([^\t\r\n]+)/gm;
  return [...[...args, stdin].join("\n").matchAll(headers)].map((match) => match[1].trim());
}

/** The files that git shows or replaces. */
export function gitFiles(_: Options, run: Run): Files {
  const { subcommand, options, cwd } = parseGit(run);
  const { operands, has } = options;
  const at = (paths: string[]) => paths.map((path) => pathFrom(cwd, path));
  switch (subcommand) {
    case "show":
    case "cat-file":
    case "diff":
    case "blame":
    case "log":
      if (has("stat", "name-only", "name-status", "quiet") || (subcommand === "log" && !has("p"))) {
        return {};
      }
      return {
        read: at(
          operands.filter((path) => path[0] !== ":" || /^:[\w.]/.test(path)).map((path) =>
            path.replace(/^[^:]*:/, "")
          ),
        ),
      };
    case "grep":
      return { read: at(inputsOf(options).filter((path) => path[0] !== ":")) };
    case "checkout":
      return { write: at(operands.slice(options.dashes ?? 1)) };
    case "restore":
      return has("S") && !has("W") ? {} : { write: at(operands) };
    case "rm":
      return has("cached", "n") ? {} : { writeTree: at(operands) };
    case "mv":
      return { writeTree: at(operands.slice(0, -1)), write: at(operands.slice(-1)) };
    case "apply":
      return has("check", "stat") ? {} : { write: at(patched(run)) };
  }
  return {};
}
