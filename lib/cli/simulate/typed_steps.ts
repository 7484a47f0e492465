// What a person types at `simulate -i`.

import { columns, print } from "../../base/system/terminal.ts";
import { offerNames } from "../../base/text/nearest.ts";
import type { Host } from "../../dispatch/mod.ts";
import type { Person } from "./actors.ts";
import type { ScenarioStep } from "./scenario.ts";

const COMMANDS: Record<string, { takes: string; help: string; key: string; usual?: string }> = {
  "/run": { takes: "<command>", help: "The agent runs a command", key: "run" },
  "/read": { takes: "<file>", help: "The agent reads a file", key: "read" },
  "/edit": { takes: "<file>", help: "The agent edits a file", key: "edit" },
  "/subagent": { takes: "[type]", help: "A subagent works", key: "subagent", usual: "Explore" },
  "/fail": { takes: "[error]", help: "The model fails", key: "fail", usual: "rate_limit" },
};
const NAMES = [...Object.keys(COMMANDS), "/compact", "/help", "/exit"];

/** What can be typed. */
export function typingHelp(): string {
  return [
    "Type a prompt, or one of these. Hooks really run; tools do not.",
    ...columns([
      ...Object.entries(COMMANDS).map(([name, { takes, help }]) => [`  ${name} ${takes}`, help]),
      ["  /compact", "Compact the conversation"],
      ["  /exit", "End the session"],
    ]),
  ].join("\n");
}

/** The person at a terminal, as a source of steps. */
export function personAt(terminal: Required<Host>): Person {
  return {
    confirm: terminal.confirm,
    async nextSteps(signal) {
      for (let line; (line = await terminal.nextPrompt(signal)) !== undefined;) {
        const steps = stepsOf(line);
        if (typeof steps !== "string") return steps;
        print(steps);
      }
    },
  };
}

// Text means that there is nothing to play, and says why.
function stepsOf(line: string): ScenarioStep[] | string {
  const [, name, rest] = /^(\/\w+)(?:\s+(.*))?$/s.exec(line) ?? [];
  if (!name || name === "/compact") return [{ prompt: line }];
  if (name === "/help") return typingHelp();
  if (!Object.hasOwn(COMMANDS, name)) return `Unknown command. ${offerNames(name, NAMES)}`;
  const { takes, key, usual } = COMMANDS[name];
  const value = rest ?? usual;
  return value ? [{ [key]: value }] : `Write it as: ${name} ${takes}`;
}
