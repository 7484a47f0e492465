// The lib that custom hooks import. A relative path to it needs no config and no network.

import { resolvePath } from "../../base/system/paths.ts";
import type { Files } from "./sources.ts";

/** The lib's name within the scripts folder. */
export const LIB_FILE = "mod.mjs";
/** Its types. TypeScript finds them by this name, and Deno by the build's header. */
export const TYPES_FILE = "mod.d.mts";
/** The lib as an entry for the bundler. */
export const LIB_ENTRY = {
  path: "lib/mod.ts",
  name: LIB_FILE,
  header: `// @ts-self-types="./${TYPES_FILE}"\n`,
};

const HEADER = "// deno-fmt-ignore-file\n// deno-lint-ignore-file\n/* eslint-disable */\n";
const RE_EXPORT = /^export (?:type )?(?:\*|\{([^}]*)\}) from "(.+)";/gm;
// In formatted source, a statement runs on while its lines are indented or close a bracket.
const EXPORT =
  /^(\/\*\*(?:(?!\*\/)[^])*\*\/\n)?export (?:async )?((\w+) (\w+).*(?:\n+[ )\]}>].*)*)/gm;

/** The lib of a source install, which leads to the editable files. */
export function libraryAsSource(): Files {
  return new Map([[LIB_FILE, `export * from "./${LIB_ENTRY.path}";\n`]]);
}

/**
 * The declarations of the public API, cut from its source, in which every type is spelt out.
 * `deno bundle --declaration` takes seconds, declares functions that the build does not export,
 * and fails in a package, which lacks the modules that hold only types.
 */
export function libraryTypes(sources: Files): string {
  const reExports = [...sources.get(LIB_ENTRY.path)!.matchAll(RE_EXPORT)];
  const modules = [...reExports, [undefined, undefined, "./mod.ts"] as const];
  const declarations = modules.flatMap(([, names, specifier]) =>
    [...sources.get(resolvePath("/lib", specifier).slice(1))!.matchAll(EXPORT)]
      .filter(([, , , , name]) => names?.split(/\W+/).includes(name) ?? true)
      .map(([, doc = "", statement, kind]) => `${doc}export ${declarationOf(statement, kind)}\n`)
  );
  return [HEADER, ...declarations].join("\n");
}

function declarationOf(statement: string, kind: string): string {
  if (kind !== "function") return statement;
  const signature = /^(?:.*\n)*?\S.*(?= \{\n)/.exec(statement)![0];
  return `declare ${signature.replace(/([(,]\s*\w+)(: [^,=\n]+?) = (?:\(\)|[^,)\n])+/g, "$1?$2")};`;
}
