// What programs do with a secret that reaches them.

import { basename } from "../../../base/system/paths.ts";
import { parseOptions } from "../../../shell/programs/options.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { isKnown } from "../../../shell/value.ts";

const SEARCH = /^([ef]?grep|rg)$/;
const SEARCH_OPTIONS = "e|regexp= f|file= A= B= C= m|max-count= g|glob= t|type= r|replace? " +
  "c|count q|quiet|silent l|files-with-matches files-without-match v|invert-match o|only-matching";
const SILENT = /^(wc|test|\[|true|:|continue|break|cksum|(md5|sha\d*)sum)$/;
const FILTER =
  /^(cat|tac|nl|head|tail|[ef]?grep|rg|g?sed|[gm]?awk|cut|tr|sort|uniq|paste|rev|column|jq|base64|envsubst|echo|printf|printenv)$/;
const VIEWER = /^(tee|less|more|bat|od|xxd|hexdump|strings|fold|fmt|diff|perl|xargs|pbcopy|xclip)$/;
const CREDENTIAL_WORD = /^(login|secrets?|env|--[\w-]*(stdin|token)[\w-]*)$/;
const LOADER = /^(source|\.|export|eval|declare|typeset|local|read|env)$/;
const DUMP_IN_CODE =
  /(?:console\.\w+|print|puts|pp?)[ (]+(?:\w+(?:\.\w+)?\()?(?:process\.env|os\.environ|os\.getenv|ENV)\b(?:\.get)?(?:[.[(]["']?([A-Z_]\w*))?\W{0,3}?(?:\)|$)/g;

/** Whether a run only counts or tests what it reads. */
export function onlyCounts({ name, args }: Run): boolean {
  if (name === "diff") return args.includes("-q") || args.includes("--brief");
  if (!SEARCH.test(name)) return SILENT.test(name);
  const { has } = parseOptions(args, SEARCH_OPTIONS);
  return has("c", "q", "l", "files-without-match") || has("L") && name !== "rg";
}

/** Whether a run prints only what comes before the `=` of each line. */
export function onlyNames({ name, args }: Run): boolean {
  if (name === "cut") {
    const { value, has } = parseOptions(args, "d|delimiter= f|fields= complement");
    return value("d") === "=" && value("f") === "1" && !has("complement");
  }
  if (/^[gm]?awk$/.test(name)) {
    const { value, operands: [program = ""] } = parseOptions(args, "F= v=");
    return value("F") === "=" && /^[^{}]*\{ *print \$1( *"[^"]*")* *;? *\}$/.test(program.trim());
  }
  if (/^g?sed$/.test(name)) {
    const { values, operands } = parseOptions(args, "e|expression=");
    const scripts = values("e").length > 0 ? values("e") : operands.slice(0, 1);
    // The pattern takes all from the "=" on, and no group of it can hold a value.
    const [, , pattern = ""] = /^s([/|#])(.*)\.[*+]\$?\1[^&]*\1[gp]*$/.exec(scripts[0] ?? "") ?? [];
    return /^(?:[\^\\()*+\w[\]-]|\[\^=\])*=\\?\)?$/.test(pattern) &&
      !/\[\^(?!=)|\\S/.test(pattern) &&
      scripts.slice(1).every((script) => script.endsWith("d"));
  }
  if (!SEARCH.test(name)) return false;
  const { has, value, operands } = parseOptions(args, SEARCH_OPTIONS);
  return has("o") &&
    /^\^((\[(\^#?=#?|[\w-]+|\[:\w+:\]_?)\]|\\w)(\*|\\?\+)?)+=?$/.test(value("e") ?? operands[0]);
}

/** Whether a run picks single settings from what it reads. */
export function picks({ name, args }: Run): boolean {
  if (SEARCH.test(name)) {
    const { has, value, operands } = parseOptions(args, SEARCH_OPTIONS);
    return !has("v") && /^\^?\w{2}/.test(value("e") ?? operands[0] ?? "");
  }
  return /^(g?sed|[gm]?awk)$/.test(name) && args.some((arg) => /^s?\/\^?[A-Z]\w+/.test(arg));
}

/** Whether a run prints what reaches it, changed or not, and does nothing else with it. */
export function passesOn({ name, args }: Run): boolean {
  if (name === "xargs") return parseOptions(args, "d= L= n= a=", "first").operands.length === 0;
  return FILTER.test(name) && !(name === "sort" && parseOptions(args, "o|output=").has("o"));
}

/** Whether a run shows or keeps even a single value that it is given. */
export function shows({ name, args, stdin }: Run): boolean {
  // Most programs print what they are fed, unless they ask for a credential that way.
  return VIEWER.test(name) || stdin !== undefined && !args.some((arg) => CREDENTIAL_WORD.test(arg));
}

/** Whether a run makes variables of what reaches it. */
export function loads({ name }: Run): boolean {
  return LOADER.test(name);
}

/** The variables whose values a run of a command line prints. */
export function printedBy(run: Run, line: string): string[] | "all" {
  const { name, args, written = "" } = run;
  const { operands, has } = parseOptions(args, name === "env" ? "u= C=" : "", "first");
  switch (name) {
    case "env": {
      // In `env $(cat .env) printenv`, the unknown word stands for the assignments.
      const [program, ...rest] = operands.filter((word) => isKnown(word) && !word.includes("="));
      if (program === undefined) return "all";
      return printedBy({ ...run, name: basename(program), args: rest }, line);
    }
    case "cat":
      if (args.some((arg) => /^\/proc\/[^/]+\/environ$/.test(arg))) return "all";
      // A here-document's text is not kept as it was written.
      return run.takes || isKnown(run.stdin ?? "")
        ? []
        : variablesIn(line.slice(line.indexOf("<<")));
    case "printenv":
      return operands.length > 0 ? operands : "all";
    case "set":
      return args.length === 0 ? "all" : [];
    case "export":
    case "declare":
    case "typeset":
      return operands.length === 0 && !has("f", "F") ? "all" : has("p") ? operands : [];
    case "echo":
    case "printf":
      return variablesIn(
        written.replace(/"(?:\\.|[^"\\])*"|'[^']*'/g, (part) => part[0] === '"' ? part : ""),
      );
  }
  if (!/^(node|bun|deno|python[\d.]*|ruby)$/.test(name)) return [];
  const names = [...args.join(" ").slice(0, 10_000).matchAll(DUMP_IN_CODE)].map(([, name]) => name);
  return names.every(Boolean) ? names : "all";
}

// `${KEY:+set}` and `${#KEY}` tell of a value without showing it, and `$(…)` has runs of its own.
function variablesIn(text: string): string[] {
  const uses = text.replace(/\$\([^()]*\)/g, "").matchAll(/(?<!\\)\$\{?([A-Za-z_]\w*)\b(?!:?\+)/g);
  return [...uses].map(([, name]) => name);
}
