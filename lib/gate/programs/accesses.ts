// Which of a program's arguments are files that it shows, copies or changes. A program that only
// uses a file, as `ssh -i` and `docker --env-file` do, is not listed.

import { basename } from "../../system/paths.ts";
import type { Disk } from "../disk.ts";
import { asGlob, asText, pathFrom, STAR } from "../value.ts";
import { downloadOf } from "./download.ts";
import { parseGit } from "./git.ts";
import { type Options, parseOptions } from "./options.ts";
import { type Access, lookUp, type Run, wordsOf } from "./run.ts";

/** The files of one command, as it names them. */
interface Files {
  read?: string[];
  write?: string[];
  /** Read with all that lies below them. */
  readTree?: string[];
  /** Removed or replaced with all that lies below them. */
  writeTree?: string[];
}

type Reader = (options: Options, run: Run, disk: Disk) => Files;

const reads: Reader = ({ operands }) => ({ read: operands });
const writes: Reader = ({ operands }) => ({ write: operands });
const COPY = "t|target-directory= T|no-target-directory S|suffix=";
const SEARCH = "e|regexp= f|file= A|after-context= B|before-context= C|context= m|max-count=";

/** The options of `rm`. */
export const RM_OPTIONS = "r|R|recursive f|force";

const PROGRAMS: Record<string, [spec: string, reader: Reader]> = {
  "cat tac nl less more most bat batcat rev od xxd hexdump hd strings base64 base32 uniq paste fold fmt expand column pr comm join zcat iconv source . view":
    ["", reads],
  "head tail": ["n|lines= c|bytes=", reads],
  cut: ["d|delimiter= f|fields= c= b=", reads],
  "diff sdiff colordiff": ["x|exclude= I= L|label=", reads],
  sort: ["o|output= k= t=", (o) => ({ read: o.operands, write: o.values("o") })],
  "vi vim nvim nano emacs ed ex": ["c=", ({ operands }) => ({ read: operands, write: operands })],
  "grep egrep fgrep zgrep": [`${SEARCH} g|include= exclude= exclude-dir= d= D=`, searched],
  "rg ag ack": [`${SEARCH} g|glob|iglob= t|type= T|type-not= r|replace= files`, searched],
  "sed gsed": ["e|expression= f|file= i|in-place?", (o) => filtered(o, o.has("i"))],
  "awk gawk mawk": [
    "f|file= e|source= v= F= i|include=",
    (o) => filtered(o, o.value("i") === "inplace"),
  ],
  "perl ruby": ["e|E= i? I= M? m? F?", (o) => o.has("i", "n", "p") ? filtered(o, o.has("i")) : {}],
  jq: ["f|from-file= arg= argjson= indent=", (o) => filtered(o, false)],
  yq: [
    "i|inplace o= p=",
    (o) => /\.ya?ml$/.test(o.operands[0]) ? { read: o.operands } : filtered(o, o.has("i")),
  ],
  "tee sponge unlink shred rmdir": ["", writes],
  "touch truncate": ["r|reference= s|size= d|date= t=", writes],
  "chmod chown chgrp": ["", writes],
  patch: [
    "i|input= o|output= p= d=",
    (o, run) => ({ write: [...o.operands.slice(0, 1), ...o.values("o"), ...patched(run)] }),
  ],
  "apply_patch applypatch": ["", (_, run) => ({ write: patched(run) })],
  "rm rimraf trash": [
    RM_OPTIONS,
    (o, { name }) => ({ [o.has("r") || name !== "rm" ? "writeTree" : "write"]: o.operands }),
  ],
  "cp mv ln": [COPY, copied],
  install: [`${COPY} m|mode= o|owner= g|group=`, copied],
  scp: ["i= P= o= F= J= l= c= S=", copied],
  rsync: ["e|rsh= exclude= include= f|filter= exclude-from= include-from=", copied],
  tar: ["f|file= C|directory= exclude= X= c|create x|extract|get", archived],
  zip: [
    "",
    (_, { args }) => ({
      readTree: parseOptions(args.slice(0, args.includes("-x") ? args.indexOf("-x") : undefined))
        .operands.slice(1),
    }),
  ],
  unzip: ["d=", (o) => ({ write: o.values("d") })],
  xargs: [
    "a|arg-file=",
    (_, { args }) => ({ read: parseOptions(args, "a|arg-file=", "first").values("a") }),
  ],
  dd: ["", (_, { args }) => ({ read: afterPrefix(args, "if="), write: afterPrefix(args, "of=") })],
  openssl: ["", (_, { args }) => ({
    read: /^(rsa|ec|pkey|enc|base64)$/.test(args[0]) && !args.includes("-pubout")
      ? args.filter((_, at) => args[at - 1] === "-in")
      : [],
    write: args.filter((_, at) => args[at - 1] === "-out"),
  })],
  "curl wget": [
    "",
    (_, run) => ({ read: downloadOf(run)!.uploads, write: downloadOf(run)!.files }),
  ],
  git: ["", gitFiles],
};

/** The options of a program, as far as the gate knows them. */
export function specOf(name: string): string {
  return lookUp(PROGRAMS, name)?.[0] ?? "";
}

/** The files that a program reads and changes. */
export function accessesOf(run: Run, disk: Disk): Access[] {
  const entry = lookUp(PROGRAMS, run.name);
  if (!entry) return [];
  const words = wordsOf(run);
  const files = entry[1](parseOptions(run.args, entry[0]), run, disk);
  return Object.entries(files).flatMap(([role, names]: [string, string[]]) =>
    names.filter((name) => name !== "" && name !== "-").map((name): Access => ({
      kind: role.startsWith("read") ? "read" : "write",
      path: pathFrom(run.cwd, name),
      tree: role.endsWith("Tree"),
      words,
    }))
  );
}

function afterPrefix(args: string[], prefix: string): string[] {
  return args.filter((arg) => arg.startsWith(prefix)).map((arg) => arg.slice(prefix.length));
}

// The first operand is a pattern or a program, unless an option gives that.
function inputsOf(options: Options): string[] {
  const operands = options.operands.filter((operand, at) =>
    at > 0 || operand !== "" || !options.has("i")
  );
  const variables = options.values("arg", "argjson").length;
  return operands.slice((options.has("e", "f") ? 0 : 1) + variables);
}

function filtered(options: Options, inPlace: boolean): Files {
  return inPlace
    ? { write: inputsOf(options) }
    : { read: [...inputsOf(options), ...options.values("f")] };
}

function searched(options: Options): Files {
  if (options.has("files")) return {};
  const picked = options.values("g").filter((glob) => glob[0] !== "!").map((glob) =>
    asGlob(basename(glob))
  );
  return { read: [...inputsOf(options), ...options.values("f"), ...picked] };
}

function copied(options: Options, { name, cwd }: Run, disk: Disk): Files {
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

function archived(_: Options, { args }: Run): Files {
  // The first argument of tar holds options even without a dash.
  const options = parseOptions(
    args.map((arg, at) => at === 0 && arg[0] !== "-" ? `-${arg}` : arg),
    specOf("tar"),
  );
  if (!options.has("c")) return { write: options.has("x") ? options.values("C") : [] };
  const folder = options.value("C");
  return {
    readTree: options.operands.map((path) => folder ? `${folder}/${path}` : path),
    write: options.values("f"),
  };
}

function patched({ args, stdin = "" }: Run): string[] {
  const headers =
    /^(?:\*\*\* (?:(?:Add|Update|Delete) File|Move to): |\+\+\+ (?:b\/)?|--- a\/)([^\t\r\n]+)/gm;
  return [...[...args, stdin].join("\n").matchAll(headers)].map((match) => match[1].trim());
}

function gitFiles(_: Options, run: Run): Files {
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
