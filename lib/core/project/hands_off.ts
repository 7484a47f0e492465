/**
 * The files that tell Prettier and Biome 2 to leave the folder that holds them alone. No file of
 * ours has Prettier's pragma, and its own parser for JSON would not ask for one.
 */
export const FORMATTERS_OFF: Record<string, string> = {
  ".prettierrc":
    '{ "requirePragma": true, "overrides": [{ "files": "*", "options": { "parser": "yaml" } }] }\n',
  "biome.json": '{ "root": false, "files": { "includes": ["!**"] } }\n',
};
