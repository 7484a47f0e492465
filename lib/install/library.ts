// The lib that custom hooks import. A relative path to it needs no config and no network.

import { bundle, type Bundled } from "./bundle.ts";
import type { Files } from "./sources.ts";

/** The lib's name within the scripts folder. */
export const LIB_FILE = "mod.mjs";
/** The public API within the kit's source. */
export const LIB_ENTRY = "lib/mod.ts";

// TypeScript finds the types by this name, and Deno by the comment.
const TYPES_FILE = "mod.d.mts";
const TYPES_HINT = `// @ts-self-types="./${TYPES_FILE}"\n`;

/** The lib of a source install, which leads to the editable files. */
export function libraryAsSource(): Files {
  return new Map([[LIB_FILE, `export * from "./${LIB_ENTRY}";\n`]]);
}

/** The lib as one file, with its types, built from the source tree in `folder`. */
export async function libraryAsBuild(folder: string): Promise<Bundled> {
  const entry = { path: LIB_ENTRY, name: LIB_FILE, header: TYPES_HINT };
  const built = await bundle(folder, [entry], ["--declaration"]);
  const exported = /^export \{([^}]*)\};\s*$/m.exec(built.files.get(LIB_FILE)!)![1].match(/\w+/g)!;
  // Deno declares all that the lib's modules export, also what the build does not.
  const types = Deno.readTextFileSync(`${folder}/out/mod.d.ts`).replace(
    /^export (declare (?:function|const|class) (\w+))/gm,
    (whole, declaration, name) => exported.includes(name) ? whole : declaration,
  );
  const ignore = "// deno-fmt-ignore-file\n// deno-lint-ignore-file\n/* eslint-disable */\n";
  built.files.set(TYPES_FILE, `${ignore}${types.trimEnd()}\nexport {};\n`);
  return built;
}
