import type { Command } from "../../base/system/command.ts";

/** `cli.mjs rules`. */
export const rulesCommand: Command = {
  name: "rules",
  summary: "List the rules that are in force.",
  run: () => 1,
};
