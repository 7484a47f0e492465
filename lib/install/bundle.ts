import { basename } from "../system/paths.ts";
import { runDeno } from "./run_deno.ts";
import type { Files } from "./sources.ts";

// The first line has V8 compile every function at once. Deno then caches all of them, rather than
// compiling each on first use in every run.
const COMPILE_HINT = "//# allFunctionsCalledOnLoad\n";

const NOTICE = `\
// Built by hooktalk's install.ts (MIT), which replaces this file. To edit it, install with --source.
// deno-fmt-ignore-file
// deno-lint-ignore-file
// @ts-nocheck
/* eslint-disable */
`;

/**
 * Builds each entry of the source tree in `folder` into one file, and returns them by base name.
 * An entry's `header` comes first in its file. Throws if Deno cannot bundle.
 */
export async function bundle(
  folder: string,
  entries: { path: string; header?: string }[],
): Promise<Files> {
  const paths = entries.map(({ path }) => path);
  const { success, stderr } = await runDeno(
    ["bundle", "-q", "--no-lock", "--config", "deno.json", "--outdir", "out", ...paths],
    folder,
  );
  if (!success) throw new Error(stderr.trim());
  return new Map(entries.map(({ path, header = COMPILE_HINT }) => {
    const code = Deno.readTextFileSync(`${folder}/out/${path.replace(/\.ts$/, ".js")}`);
    return [basename(path).replace(/\.ts$/, ""), header + NOTICE + withoutMachinePaths(code)];
  }));
}

// The bundler names each dependency's file by its place in this machine's cache.
function withoutMachinePaths(code: string): string {
  return code.replace(
    /(^\s*\/\/ |^\s*")[^"\n]*\/npm\/[^/\n]+\/(?=[^"\n]*\/\d+\.\d+\.\d+)/gm,
    "$1npm:",
  );
}
