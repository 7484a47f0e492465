import { homeFolder } from "../../base/system/env.ts";
import { statOf } from "../../base/system/files.ts";
import { basename, resolvePath } from "../../base/system/paths.ts";
import type { HostSetup } from "../../core/protocol/host_setup.ts";

const INTERPRETER = /^((ba|da|z)?sh|node|deno|bun|tsx|uv|python[\d.]*|ruby|perl|php|pwsh)$/;
const SCRIPT = /\.((ba|z)?sh|[cm]?[jt]s|py|rb|pl|php|ps1)$/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>()])+|\S/g;

/**
 * The program and script that a hook's command starts with, if they are named by a path and are
 * missing. It gives none where it cannot be sure, as after a `cd`, a test or an unknown variable.
 */
export function missingScripts(
  root: string,
  setup: HostSetup,
  command: string,
  args: unknown,
): string[] {
  const variables: Record<string, string | undefined> = {
    HOME: homeFolder(),
    ...setup.sample("SessionStart", root).env,
  };
  const words = Array.isArray(args) ? [command, ...args.map(String)] : firstCommand(command);
  const [program, ...rest] = words;
  if (program === undefined) return [];
  const script = INTERPRETER.test(basename(program)) &&
    rest.find((word) => SCRIPT.test(word) && !/^-|^\w+:|\s-|;/.test(word));
  const isInline = rest.some((word) => /^-\w*[ce]$/.test(word));
  return [program, ...script && !isInline ? [script] : []].flatMap((word) => {
    const template = word.replace(/^~(?=\/)/, "${HOME}");
    const variable = /\$\{(\w+)(?::-[^}]*)?\}|\$(\w+)/g;
    const isKnown = [...template.matchAll(variable)].every(([, a, b]) => variables[a ?? b]);
    if (!isKnown || /[$`*?\\]/.test(template.replace(variable, ""))) return [];
    const path = template.replace(variable, (_, a, b) => variables[a ?? b]!);
    if (word === program && !path.includes("/")) return [];
    return statOf(resolvePath(root, path)) ? [] : [word];
  });
}

function firstCommand(command: string): string[] {
  const words = [...command.trim().split("\n")[0].matchAll(WORD)].map(([word]) => word);
  const end = words.findIndex((word) => /^[;&|<>()]$/.test(word));
  const first = end < 0 ? words : words.slice(0, end);
  return first.slice(Math.max(0, first.findIndex((word) => !/^\w+=/.test(word))))
    .map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}
