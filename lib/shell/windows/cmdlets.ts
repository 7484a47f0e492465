// The POSIX commands that do what PowerShell's cmdlets do.

import type { Folders } from "../folders.ts";
import { lookUp } from "../programs/run.ts";
import { asGlob, SOME, STAR } from "../value.ts";
import { pathOf, programOf } from "./paths.ts";

/** An argument: its items, since `a, b` is one. */
export interface Argument {
  items: string[];
  /** Whether it is written without quotes, and so may name a parameter. */
  isBare: boolean;
}

/** What one stage of a pipeline comes to. */
export interface Stage {
  words: string[];
  /** The values that it passes on, if they are known. */
  gives?: string[];
  /** PowerShell code that it runs. */
  code?: string;
}

// In the order in which a shortened name is tried. Those after `recurse` take no value.
const PARAMETERS =
  ("path literalpath lp pspath filepath destination value filter include exclude " +
    "pattern uri outfile method argumentlist args workingdirectory command childpath encoding " +
    "erroraction ea warningaction errorvariable outvariable credential stream totalcount tail head " +
    "depth headers body contenttype itemtype name verb windowstyle recurse whatif append file")
    .split(
      " ",
    );
const FIRST_SWITCH = PARAMETERS.indexOf("recurse");

const CMDLETS: Record<string, string> = {
  "remove-item ri rm rmdir rd del erase": "rm",
  "get-childitem gci ls dir": "ls",
  "get-item gi resolve-path rvpa convert-path": "item",
  "get-location gl pwd": "here",
  "join-path": "join",
  "measure-object measure": "wc",
  "get-content gc cat type": "cat",
  "select-string sls": "grep",
  "set-location sl cd chdir": "cd",
  "push-location pushd": "pushd",
  "pop-location popd": "popd",
  "set-content out-file add-content ac clear-content clc tee-object": "tee",
  "copy-item cpi copy cp": "cp",
  "move-item mi move mv": "mv",
  "write-output write echo write-host": "echo",
  "invoke-webrequest iwr invoke-restmethod irm": "curl",
  "invoke-expression iex": "eval",
  "start-process saps start": "start",
  "where-object where ? select-object select": "filter",
};

/** What a command comes to, given the values that the stage before it passes on. */
export function stageOf(
  first: string,
  args: Argument[],
  folders: Folders,
  piped?: string[],
): Stage {
  const name = first.toLowerCase();
  const kind = lookUp(CMDLETS, name);
  if (!kind) return { words: [programOf(first, folders), ...args.flatMap(({ items }) => items)] };
  const { named, positional } = bind(args);
  const get = (...names: string[]) => names.map((name) => named.get(name)).find(Boolean);
  const next = (...names: string[]) => get(...names) ?? positional.shift();
  const asPaths = (items: string[] = []) => items.map((item) => pathOf(item, folders));
  if (named.has("whatif")) return { words: [name] };
  if (kind === "grep") next("pattern");
  const given = next("path", "literalpath", "lp", "pspath", "filepath", "uri", "command");
  const paths = asPaths(given ?? piped);
  const picked = (paths: string[], usual?: string) => {
    const names = get("filter", "include")?.map(asGlob) ??
      (get("exclude") ? [SOME] : usual && [usual]);
    return names
      ? paths.flatMap((path) => names.slice(0, 16).map((each) => `${path}/${each}`))
      : paths;
  };
  switch (kind) {
    case "rm": {
      // `rm` is the native program on Linux, which takes several paths.
      const all = [...paths, ...asPaths(positional.flat())];
      const folders = get("filter", "include", "exclude") &&
        all.map((path) => path.replace(/(^|\/)\ufdd4$/, "$1."));
      return { words: ["rm", ...named.has("recurse") ? ["-r"] : [], ...picked(folders ?? all)] };
    }
    case "ls": {
      if (positional.length > 0) named.set("filter", positional[0]);
      const isGlob = paths.length > 0 && paths.every((path) => path.includes(STAR));
      const gives = isGlob && !get("filter", "include", "exclude")
        ? paths
        : picked(paths.length > 0 ? paths : ["."], named.has("file") ? SOME : STAR);
      return { words: ["ls", ...paths], gives };
    }
    case "item":
      return { words: [name, ...paths], gives: paths };
    case "here":
      return { words: ["pwd"], gives: ["."] };
    case "join":
      return {
        words: [name],
        gives: [[paths[0], ...next("childpath") ?? [], ...positional.flat()].join("/")],
      };
    case "filter":
      return { words: [name], gives: piped?.map((path) => path.replace(/\ufdd4$/, SOME)) };
    case "grep":
      return { words: ["grep", SOME, ...paths] };
    case "echo":
      return { words: ["echo", ...given ?? [], ...positional.flat()], gives: given };
    case "tee": {
      const appends = named.has("append") || name[0] === "a";
      return { words: ["tee", ...appends ? ["-a"] : [], ...asPaths(given)] };
    }
    case "cp":
    case "mv":
      return { words: [kind, ...paths, ...asPaths(next("destination") ?? ["."])] };
    case "curl": {
      const option = (letter: string, values?: string[]) => values ? [letter, values[0]] : [];
      const method = option("-X", get("method")?.map((method) => method.toUpperCase()));
      return { words: ["curl", ...method, ...option("-o", get("outfile")), ...given ?? []] };
    }
    case "eval":
      return given ?? piped
        ? { words: [name], code: (given ?? piped)!.join(" ") }
        : { words: ["sh"] };
    case "start": {
      const rest = next("argumentlist", "args")?.join(" ") ?? "";
      return { words: [name], code: `& '${given?.[0] ?? SOME}' ${rest}` };
    }
  }
  return { words: [kind, ...kind === "wc" ? [] : paths] };
}

function bind(args: Argument[]): { named: Map<string, string[]>; positional: string[][] } {
  const named = new Map<string, string[]>();
  const positional: string[][] = [];
  for (let at = 0; at < args.length; at++) {
    const { items, isBare } = args[at];
    const [, spelt, attached] = isBare && /^[-\u2013\u2014]([a-z]+)(?::(.*))?$/is.exec(items[0]) ||
      [];
    if (!spelt) {
      positional.push(items);
      continue;
    }
    // `-f` is nearly always `-Force`, and `-rf` the native `rm`'s.
    const short = spelt.toLowerCase().replace(/^(rf|fr)$/, "r").replace(/^f$/, "force")
      .replace(/^wi?$/, "wh");
    const index = PARAMETERS.findIndex((name) =>
      PARAMETERS.includes(short) ? name === short : name.startsWith(short)
    );
    if (index < 0 || attached === "false") continue;
    const value = index >= FIRST_SWITCH ? [] : attached ? [attached] : args[++at]?.items ?? [];
    named.set(PARAMETERS[index], value);
  }
  return { named, positional };
}
