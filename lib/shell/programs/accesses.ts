// Which of a program's arguments are files that it shows, copies or changes. A program that only
// uses a file, as `ssh -i` and `docker --env-file` do, is not listed.

import type { Disk } from "../disk.ts";
import { pathFrom } from "../value.ts";
import { downloadOf, sentByGh } from "./download.ts";
import {
  addedBy,
  archived,
  copied,
  type Files,
  filtered,
  patched,
  queried,
  searched,
  unpacked,
} from "./file_arguments.ts";
import { gitFiles } from "./git_files.ts";
import { type Options, parseOptions, RM_OPTIONS } from "./options.ts";
import { type Access, lookUp, type Run, wordsOf } from "./run.ts";

type Reader = (options: Options, run: Run, disk: Disk) => Files;

const reads: Reader = ({ operands }) => ({ read: operands });
const writes: Reader = ({ operands }) => ({ write: operands });
const overwrites: Reader = ({ operands }) => ({ overwrite: operands });
const LOSSES: Record<string, Access["loses"]> = { remove: "removed", overwrite: "overwritten" };
const COPY = "t|target-directory= T|no-target-directory S|suffix=";
const SEARCH = "e|regexp= f|file= A|after-context= B|before-context= C|context= m|max-count=";

const PROGRAMS: Record<string, [spec: string, reader: Reader]> = {
  "cat tac nl less more most bat batcat rev od xxd hexdump hd strings base64 base32 uniq paste fold fmt expand column pr comm join zcat iconv source . view":
    ["", reads],
  "head tail": ["n|lines= c|bytes=", reads],
  cut: ["d|delimiter= f|fields= c= b=", reads],
  "diff sdiff colordiff": ["x|exclude= I= L|label=", reads],
  sort: ["o|output= k= t=", (o) => ({ read: o.operands, overwrite: o.values("o") })],
  "vi vim nvim nano emacs ed ex": [
    "c=",
    ({ operands }) => ({ read: operands, overwrite: operands }),
  ],
  "grep egrep fgrep zgrep": [`${SEARCH} g|include= exclude= exclude-dir= d= D=`, searched],
  "rg ag ack": [
    `${SEARCH} g|glob|iglob= t|type= T|type-not= r|replace= files d|max-depth= M|max-columns= ` +
    "j|threads= E|encoding= color= colors= sort= sortr= max-filesize= type-add= ignore-file= engine=",
    searched,
  ],
  "sed gsed": ["e|expression= f|file= i|in-place?", (o) => filtered(o, o.has("i"))],
  "awk gawk mawk": [
    "f|file= e|source= v= F= i|include=",
    (o) => {
      // After the program, `name=value` sets a variable.
      const operands = o.operands.map((operand) => /^\w+=/.test(operand) ? "-" : operand);
      return filtered({ ...o, operands }, o.value("i") === "inplace");
    },
  ],
  "perl ruby": ["e|E= i? I= M? m? F?", (o) => o.has("i", "n", "p") ? filtered(o, o.has("i")) : {}],
  "jq yq": ["f|from-file= i|inplace arg= argjson= indent= o= p=", queried],
  "tee sponge": ["a|append", (o) => ({ [o.has("a") ? "write" : "overwrite"]: o.operands })],
  "unlink shred rmdir": ["n|iterations= s|size=", ({ operands }) => ({ remove: operands })],
  touch: ["r|reference= d|date= t=", writes],
  truncate: ["r|reference= s|size=", overwrites],
  "chmod chown chgrp": ["", writes],
  patch: [
    "i|input= o|output= p= d=",
    (o, run) => ({ overwrite: [...o.operands.slice(0, 1), ...o.values("o"), ...patched(run)] }),
  ],
  "apply_patch applypatch": ["", (_, run) => ({ overwrite: patched(run) })],
  "rm rimraf trash": [
    RM_OPTIONS,
    (o, { name }) => ({ [o.has("r") || name !== "rm" ? "removeTree" : "remove"]: o.operands }),
  ],
  "cp mv ln": [COPY, copied],
  install: [`${COPY} m|mode= o|owner= g|group=`, copied],
  scp: ["i= P= o= F= J= l= c= S=", copied],
  rsync: ["e|rsh= exclude= include= f|filter= exclude-from= include-from=", copied],
  tar: ["", archived],
  zip: [
    "",
    (_, { args }) => ({
      readTree: parseOptions(args.slice(0, args.includes("-x") ? args.indexOf("-x") : undefined))
        .operands.slice(1),
    }),
  ],
  unzip: ["d=", (o) => o.has("l", "p", "t", "v", "Z") ? {} : unpacked(o.value("d"))],
  xargs: [
    "a|arg-file=",
    (_, { args }) => ({ read: parseOptions(args, "a|arg-file=", "first").values("a") }),
  ],
  dd: [
    "",
    (_, { args }) => ({ read: afterPrefix(args, "if="), overwrite: afterPrefix(args, "of=") }),
  ],
  openssl: ["", (_, { args }) => ({
    read: /^(rsa|ec|pkey|enc|base64)$/.test(args[0]) && !args.includes("-pubout")
      ? args.filter((_, at) => args[at - 1] === "-in")
      : [],
    overwrite: args.filter((_, at) => args[at - 1] === "-out"),
  })],
  "curl wget http https xh": [
    "",
    (_, run) => ({ read: downloadOf(run)!.uploads, overwrite: downloadOf(run)!.files }),
  ],
  gh: ["F|field= input= d|desc= f=", (o) => ({ read: sentByGh(o) })],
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
  const text = run.name === "tee" ? run.stdin : undefined;
  const added = run.name.endsWith("patch") || run.args[0] === "apply" ? addedBy(run) : undefined;
  return Object.entries(files).flatMap(([role, names]: [string, string[]]) =>
    names.filter((name) => name !== "" && name !== "-").map((name): Access => ({
      kind: role.startsWith("read") ? "read" : "write",
      path: pathFrom(run.cwd, name),
      tree: role.endsWith("Tree"),
      loses: LOSSES[role.replace("Tree", "")],
      text: text ?? added?.get(name),
      words,
      run,
    }))
  );
}

function afterPrefix(args: string[], prefix: string): string[] {
  return args.filter((arg) => arg.startsWith(prefix)).map((arg) => arg.slice(prefix.length));
}
