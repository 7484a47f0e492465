import { resolvePath } from "../../base/system/paths.ts";
import { runDeno } from "../scripts/run_deno.ts";
import type { Files } from "./sources.ts";

const NOTICE = `\
// Built by hooktalk's install.ts (MIT), which replaces this file. To edit it, install with --source.
// The licences of the packages within are in LICENSES.txt.
// deno-fmt-ignore-file
// deno-lint-ignore-file
// @ts-nocheck
/* eslint-disable */
`;

// The bundler names each dependency's file by its place in this machine's cache.
const CACHE_PATH =
  /(^\s*\/\/ |^\s*")([^"\n]*\/npm\/(?:[^"\n]*?\/)??)((?:@[^/\n]+\/)?[^/\n]+\/\d+\.\d+\.\d+)(?=\/)/gm;

/** Single-file builds by name, and the folder of each package in them by "name/version". */
export interface Bundled {
  files: Files;
  packages: Map<string, string>;
}

/**
 * Builds each entry of the source tree in `folder` into one file. An entry's `header` comes first
 * in its file. Throws if Deno cannot bundle.
 */
export async function bundle(
  folder: string,
  entries: { path: string; name: string; header?: string }[],
): Promise<Bundled> {
  const paths = entries.map(({ path }) => path);
  const { code, stderr } = await runDeno(
    ["bundle", "-q", "--no-lock", "--config", "deno.json", "--outdir", "out", ...paths],
    { cwd: folder },
  );
  if (code !== 0) throw new Error(stderr.trim());
  const built: Bundled = { files: new Map(), packages: new Map() };
  for (const { path, name, header = "" } of entries) {
    const output = path.replace(/\.ts$/, ".js");
    const code = Deno.readTextFileSync(`${folder}/out/${output}`)
      .replace(CACHE_PATH, (_, start: string, cache: string, id: string) => {
        built.packages.set(id, resolvePath(folder, cache + id));
        return `${start}npm:${id}`;
      });
    built.files.set(name, header + NOTICE + asAscii(code));
  }
  return built;
}

// One wider character makes V8 decode the whole file to UTF-16 in every run. The bundler leaves
// them only in comments and regular expressions, where an escape means the same.
function asAscii(code: string): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return code.replace(/[\u0080-\uffff]/g, escape);
}
