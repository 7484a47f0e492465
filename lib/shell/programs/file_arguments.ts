// The files of programs whose arguments take more than a row of a table to read.

import { basename } from "../../base/system/paths.ts";
import type { Disk } from "../disk.ts";
import { asGlob, asText, choicesOf, pathFrom, SOME, STAR } from "../value.ts";
import { type Options, parseOptions } from "./options.ts";
import type { Run } from "./run.ts";

/** The files of one command, as it names them. */
export interface Files {
  read?: string[];
  /** Changed without losing what they hold. */
  write?: string[];
  overwrite?: string[];
  remove?: string[];
  /** The same, with all that lies below them. */
  readTree?: string[];
  overwriteTree?: string[];
  removeTree?: string[];
}

/** The operands but the first, which is a pattern or a program unless an option gives that. */
export function inputsOf(options: Options): string[] {
  const operands = options.operands.filter((operand, at) =>
    at > 0 || operand !== "" || !options.has("i")
  );
  return operands.slice(options.has("e", "f") ? 0 : 1);
}

/** The files of a filter such as `sed`, which may change them in place. */
export function filtered(options: Options, inPlace: boolean): Files {
  return inPlace
    ? { overwrite: inputsOf(options) }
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
  const { read = [], overwrite = [] } = filtered(options, options.has("i"));
  return {
    read: [...read, ...args.filter((_, at) => isAt(at - 2, /^--(slurp|raw)file$/))],
    overwrite,
  };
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
  const there = disk.stat(pathFrom(cwd, target));
  const isFile = options.has("T") || there?.isFile;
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
    [there?.isDirectory && !options.has("delete") ? "write" : "overwrite"]: [target].filter(
      isLocal,
    ),
    overwriteTree: inside.filter(isLocal),
    removeTree: name === "mv" ? sources : [],
  };
}

/** The files of `tar`. */
export function archived(_: Options, { args }: Run): Files {
  // The first argument of tar holds options even without a dash.
  const options = parseOptions(
    args.map((arg, at) => at === 0 && arg[0] !== "-" ? `-${arg}` : arg),
    "f|file= C|directory= exclude= X= c|create x|extract|get",
  );
  const folder = options.value("C");
  if (!options.has("c")) return options.has("x") && !options.has("O") ? unpacked(folder) : {};
  return {
    readTree: options.operands.map((path) => folder ? `${folder}/${path}` : path),
    overwrite: options.values("f"),
  };
}

/** The files that unpacking an archive replaces, whose names only the archive has. */
export function unpacked(folder: string | undefined): Files {
  return { write: folder ? [folder] : [], overwrite: [`${folder ?? "."}/${SOME}`] };
}

/** The files that a patch, given as an argument or as input, changes. */
export function patched(run: Run): string[] {
  return [...addedBy(run).keys()];
}

/** The lines that a patch adds, by file. */
export function addedBy({ args, stdin = "" }: Run): Map<string, string> {
  const header =
    /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b\/)?|--- a\/)([^\t\r\n]+)/m;
  const pieces = [...args, stdin].join("\n").split(header);
  const added = new Map<string, string>();
  for (let at = 1; at < pieces.length; at += 2) {
    const lines = pieces[at + 1].match(/(?<=^\+).*\n?/gm) ?? [];
    added.set(pieces[at].trim(), (added.get(pieces[at].trim()) ?? "") + lines.join(""));
  }
  return added;
}
