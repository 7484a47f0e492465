import type { Command } from "../../base/system/command.ts";

/** `cli.mjs config`. */
export const configCommand: Command = {
  name: "config",
  summary: "Print the config, and the file that each value came from.",
  run: () => 1,
};
