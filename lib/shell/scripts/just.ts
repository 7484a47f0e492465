// The plain recipes of a justfile. Modules, functions and conditions are not followed.

import { dirname } from "../../base/system/paths.ts";
import { parseOptions } from "../programs/options.ts";
import type { Launch, Run } from "../programs/run.ts";
import { asText, pathFrom, SOME } from "../value.ts";
import type { ScriptFiles } from "./files.ts";

const SPEC = "(exact) f|justfile= d|working-directory= shell= shell-arg= color= dotenv-path|E= " +
  "dotenv-filename= n|dry-run l|list s|show e|edit h|help V|version";
const INERT = "n l s e h V summary evaluate variables dump fmt init choose groups".split(" ");
const TERM = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`|[\w-]+(?:\(\))?|\S/g;
const HEADER = /^@?([\w-]+)((?:"[^"]*"|'[^']*'|[^:"'])*):(?!=)([^#]*)/;
const PARAMETER = /([+*]?)\$?([\w-]+)(?:=("[^"]*"|'[^']*'|\([^)]*\)|\S+))?/g;
const MOST_EXPORTS = 100;
const DEEPEST = 32;
const LONGEST_VALUE = 4096;

type Variables = Map<string, string>;

interface Recipe {
  parameters: RegExpExecArray[];
  needs: string;
  body: string[];
  attributes: string;
}

/** The recipes that `just` runs. */
export function justLaunches({ args, cwd }: Run, files: ScriptFiles): Launch[] {
  const { operands, has, value } = parseOptions(args.map(asText), SPEC, "first");
  const named = value("f") && pathFrom(cwd, value("f")!);
  const file = named
    ? { folder: dirname(named), text: files.text(named) ?? "" }
    : files.nearest(cwd, ["justfile", "Justfile", ".justfile", "JUSTFILE"]);
  if (!file || has(...INERT)) return [];
  const text = file.text.replace(
    /^import\??\s+["'](.+)["']/gm,
    (_, path) => files.text(pathFrom(file.folder, path)) ?? "",
  );
  if (/^set shell\s*:=\s*\[\s*["'](?![\w/]*\b(ba|z|da)?sh["'])/m.test(text)) return [];
  const given: Variables = new Map();
  for (let pair; (pair = /^([\w-]+)=(.*)/.exec(operands[0] ?? "")); operands.shift()) {
    given.set(pair[1], pair[2]);
  }
  const { recipes, variables } = readJustfile(text, file.folder, given);
  const folderIn = (text: string, from: string) =>
    pathFrom(from, /working-directory[\s:=(]+["'](.*?)["']/.exec(text)?.[1] ?? ".");
  const folder = value("d") ?? folderIn(/^set working-.*/m.exec(text)?.[0] ?? "", file.folder);

  const exported = [...text.matchAll(/^export +([\w-]+)/gm)].slice(0, MOST_EXPORTS)
    .map(([, name]): [string, string] => [name, variables.get(name) ?? SOME]);

  const seen = new Set<string>();
  const launches = (name: string, args: string[], chain: string[]): Launch[] => {
    const recipe = recipes.get(name);
    const key = [name, ...args].join(" ");
    if (!recipe || seen.has(key) || seen.size > 1000 || chain.length > DEEPEST) return [];
    seen.add(key);
    const { parameters, needs, body, attributes } = recipe;
    const via = [...chain, `just ${name}`];
    const scope = new Map(variables);
    const env = parameters.map(([, many, name, usual], at): [string, string] => {
      const given = many ? args.slice(at).join(" ") : args[at];
      scope.set(name, given || (usual ? evaluate(usual, scope) : many === "*" ? "" : SOME));
      return [name, scope.get(name)!];
    });
    const [before, after = []] = needs.split("&&").map((list) =>
      (list.match(/\([^)]*\)|[\w-]+/g) ?? []).flatMap((need) => {
        const [other = "", ...terms] = need.replace(/^\(|\)$/g, "").match(TERM) ?? [];
        return launches(other, terms.map((term) => evaluate(term, scope)), via);
      })
    );
    const lines = body.map((line) =>
      line.replace(/\{\{([^{}]*)\}\}/g, (_, expression) => evaluate(expression, scope))
    );
    const isScript = lines[0]?.startsWith("#!") || /\bscript\b/.test(attributes);
    const isShell = /\b(ba|z|da)?sh\b|\[script\]/.test(`${lines[0]} ${attributes}`);
    const scripts = isScript
      ? isShell ? [lines.join("\n")] : []
      : lines.map((line) => line.replace(/^[@-]+/, ""));
    const place = attributes.includes("no-cd") ? cwd : folderIn(attributes, pathFrom(cwd, folder));
    const common = { cwd: place, env: [...exported, ...env], args: [name, ...args], via };
    return [...before, ...scripts.map((script) => ({ script, ...common })), ...after];
  };

  const all: Launch[] = [];
  const marked = [...recipes].find(([, { attributes }]) => /\bdefault\b/.test(attributes))?.[0];
  if (operands.length === 0) operands.push(marked ?? [...recipes.keys()][0]);
  while (recipes.has(operands[0])) {
    const name = operands.shift()!;
    const { parameters } = recipes.get(name)!;
    const count = parameters.at(-1)?.[1] ? operands.length : parameters.length;
    all.push(...launches(name, operands.splice(0, count), []));
  }
  return all;
}

function readJustfile(text: string, folder: string, given: Variables) {
  const recipes = new Map<string, Recipe>();
  const variables: Variables = new Map([["justfile_directory()", folder], ...given]);
  const aliases: string[][] = [];
  let body: string[] | undefined;
  let attributes = "";
  for (const line of text.replace(/\\\n\s*/g, "").split("\n")) {
    const [, kind, name, value] = /^(?:(export|alias|set) +)?([\w-]+)\s*:=(.*)/.exec(line) ?? [];
    const header = HEADER.exec(line);
    if (/^\s/.test(line)) body?.push(line.trim());
    else if (line[0] === "[") attributes += line;
    else if (kind === "alias") aliases.push([name, value.trim()]);
    else if (name) variables.set(name, given.get(name) ?? evaluate(value, variables));
    else if (header) {
      const parameters = [...header[2].matchAll(PARAMETER)];
      recipes.set(header[1], { parameters, needs: header[3], body: body = [], attributes });
    }
    if (name) body = undefined;
    if (name || header) attributes = "";
  }
  for (const [alias, name] of aliases) {
    if (recipes.has(name)) recipes.set(alias, recipes.get(name)!);
  }
  return { recipes, variables };
}

// Strings and variables, joined by `+` or `/`. Anything else is some value of the file's choosing.
function evaluate(expression: string, variables: Variables): string {
  const terms = expression.match(TERM) ?? [];
  const end = terms.findIndex((term) => term === "#");
  const values = terms.slice(0, end < 0 ? undefined : end).map((term) =>
    /^["']./.test(term)
      ? term.slice(1, -1)
      : term === "+"
      ? ""
      : term === "/"
      ? term
      : variables.get(term)
  );
  const text = values.join("");
  return values.includes(undefined) || text.length > LONGEST_VALUE ? SOME : text;
}
