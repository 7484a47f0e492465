// What tells a repo's own tools, from inside the kit's folder, to leave that folder alone.

import type { Files } from "./sources.ts";

/** The comments with which every generated module begins. */
export const HANDS_OFF = `\
// deno-fmt-ignore-file
// deno-lint-ignore-file
// @ts-nocheck
/* eslint-disable */
// Built by hooktalk's install.ts (MIT), which replaces this file. To edit it, install with --source.
`;

/** The files that tell git, Prettier, ESLint and Biome. Editable source is not marked as generated. */
export function handsOffFiles(isGenerated: boolean): Files {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  return new Map([
    [
      ".gitattributes",
      `* text eol=lf\n${isGenerated ? "*" : "*.mjs"} linguist-generated gitlab-generated\n`,
    ],
    [
      ".gitignore",
      "# A rule meant for other files, such as *.mjs or lib/, must not leave a clone half a kit.\n!*\n.DS_Store\n",
    ],
    // No file here has the pragma. JSON's own parser would not ask for one.
    [
      ".prettierrc",
      json({ requirePragma: true, overrides: [{ files: "*", options: { parser: "yaml" } }] }),
    ],
    ["eslint.config.mjs", `${HANDS_OFF}export default [{ ignores: ["**"] }];\n`],
    ["biome.json", json({ root: false, files: { includes: ["!**"] } })],
  ]);
}
