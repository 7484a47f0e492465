// A check's command. File names reach the shell as arguments, never as part of its script.

import { envValue } from "../../base/system/env.ts";
import { statOf } from "../../base/system/files.ts";
import { dirname, isWithin, shortenPath } from "../../base/system/paths.ts";
import { mainCheckoutOf, type Project } from "../../core/project/project.ts";

const WINDOWS = Deno.build.os === "windows";
const TOOL_FOLDERS = ["node_modules/.bin", WINDOWS ? ".venv/Scripts" : ".venv/bin"];
// npm and its like join their arguments into one, and Linux allows one argument 128 KB.
const BATCH_BYTES = WINDOWS ? 7000 : 96_000;
const TOKENS = /\\.|"\{files\}"|'\{files\}'|\$?\{files\}|\$\(|["'`()]/gs;

/** Changes to the environment. Undefined takes a variable away. */
export type Variables = Record<string, string | undefined>;

/** What the shell calls itself in its own complaints. */
export const SHELL_NAME = "hooktalk-check";

/** Whether a command is handed the files. */
export function takesFiles(run: string): boolean {
  return scriptOf(run) !== run;
}

/** A command with "$@" for `{files}`. Undefined if that stands within a longer quoted text. */
export function scriptOf(run: string): string | undefined {
  const open: string[] = [];
  let isQuoted = false;
  const script = run.replace(TOKENS, (token) => {
    const within = open.at(-1);
    if (token === "${files}") return token;
    if (token.includes("{files}")) {
      isQuoted ||= within === '"' || within === "'";
      return '"$@"';
    }
    if (token === within || (within === "'" && token === "\\'")) open.pop();
    else if (within === "'" || token[0] === "\\") return token;
    else if (token === "$(" || (token === "(" && within !== '"')) open.push(")");
    else if (token === "`" || (within !== '"' && token !== ")")) open.push(token);
    return token;
  });
  return isQuoted ? undefined : script;
}

/** The words that run a script in the shell, with both streams as one. */
export function shellWords(script: string, args: string[]): string[] {
  return [WINDOWS ? "sh" : "/bin/sh", "-c", `exec 2>&1; ${script}`, SHELL_NAME, ...args];
}

/** An absolute path as an argument for a program in `cwd`, which no program takes for an option. */
export function argumentFor(cwd: string, path: string): string {
  let [folder, up] = [cwd, ""];
  while (!isWithin(folder, path) && folder !== dirname(folder)) {
    [folder, up] = [dirname(folder), `${up}../`];
  }
  return (up + shortenPath(folder, path)).replace(/^[-+@!#:]/, "./$&");
}

/** The arguments in runs that each fit one command line. No arguments make one empty run. */
export function batchesOf(args: string[]): string[][] {
  const encoder = new TextEncoder();
  const batches: string[][] = [[]];
  let size = 0;
  for (const arg of args) {
    const length = encoder.encode(arg).length + 3;
    if (size + length > BATCH_BYTES) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)!.push(arg);
    size += length;
  }
  return batches;
}

/** The variables of a check in `cwd`. A fresh worktree borrows the main checkout's tools. */
export function environmentOf(cwd: string, root: string, { kitRoot }: Project): Variables {
  const folders = [cwd];
  while (folders.at(-1) !== root && isWithin(root, folders.at(-1)!)) {
    folders.push(dirname(folders.at(-1)!));
  }
  const own = [...new Set([...folders, root, kitRoot, mainCheckoutOf(kitRoot)])]
    .flatMap((folder) => TOOL_FOLDERS.map((tools) => `${folder}/${tools}`))
    .filter((tools) => statOf(tools));
  return {
    PATH: [...own, envValue("PATH") ?? "/usr/bin:/bin"].join(WINDOWS ? ";" : ":"),
    NO_COLOR: "1",
    FORCE_COLOR: undefined,
    // Without a terminal, npx would install a missing package unasked.
    npm_config_yes: "false",
  };
}
