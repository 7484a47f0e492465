import type { Command } from "../../base/system/command.ts";

/** `cli.mjs checks`. */
export const checksCommand: Command = {
  name: "checks",
  summary: "List, run or detect the team's checks.",
  run: () => 1,
};
