import { Dispatcher } from "../../lib/dispatch/mod.ts";
import type { Repo } from "../support/repo.ts";

export const BASH = { tool_name: "Bash", tool_input: { command: "ls" } };

/** A `hooks` block. Each hook is a command line, or the keys of its entry. */
export function hooksOf(events: Record<string, (string | object)[]>) {
  const entryOf = (hook) => ({
    type: "command",
    ...typeof hook === "string" ? { command: hook } : hook,
  });
  return Object.fromEntries(
    Object.entries(events).map(([event, hooks]) => [event, [{ hooks: hooks.map(entryOf) }]]),
  );
}

/** Writes the project's settings, and returns options that load no others. */
export function withHooks(repo: Repo, events: Parameters<typeof hooksOf>[0], more = {}) {
  repo.write(".claude/settings.json", JSON.stringify({ hooks: hooksOf(events), ...more }, null, 2));
  return { projectDir: repo.root, settingsFiles: [".claude/settings.json"] };
}

export function dispatcherFor(repo: Repo, events: Parameters<typeof hooksOf>[0], options = {}) {
  return new Dispatcher({ ...withHooks(repo, events), ...options });
}
