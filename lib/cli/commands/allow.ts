import type { Command } from "../../base/system/command.ts";

/** `cli.mjs allow`. */
export const allowCommand: Command = {
  name: "allow",
  summary: "Let one denied call through, once.",
  run: () => 1,
};
