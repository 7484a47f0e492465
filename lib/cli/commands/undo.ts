import type { Command } from "../../base/system/command.ts";

/** `cli.mjs undo`. */
export const undoCommand: Command = {
  name: "undo",
  summary: "List, show or restore snapshots of the checkout.",
  run: () => 1,
};
