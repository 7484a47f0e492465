import * as z from "zod/mini";
import { CONFIG_SECTIONS } from "../../features/sections.ts";

/** The JSON Schema of the config, within the scripts folder. */
export const SCHEMA_FILE = "config.schema.json";

/** The config that a first install writes. It changes no default. */
export const CONFIG_TEMPLATE = `\
// hooktalk's settings for this repo. Every key is optional, and your editor completes them.
{
  "$schema": "./hooks/hooktalk/${SCHEMA_FILE}",
  "gate": {
    // Tools that must be run from PATH, never as ./ctx or dist/ctx.
    "pathTools": ["ctx"],
    // Each built-in rule is "deny", "ask" or "off".
    "builtin": { "sudo": "deny", "push": "ask" }
  }
}
`;

/** The text of the JSON Schema that gives editors completion. */
export function configSchemaText(): string {
  const sections = CONFIG_SECTIONS.map((section) => [section.name, z.optional(section.schema())]);
  const config = z.strictObject({
    $schema: z.optional(z.string()),
    ...Object.fromEntries(sections),
  });
  const schema = z.toJSONSchema(config, { io: "input", target: "draft-7" });
  return `${JSON.stringify({ ...schema, allowTrailingCommas: true }, null, 2)}\n`;
}
