import { readConfig } from "../config/read.ts";
import { isDue, LEDGER } from "../delivery/ledger.ts";
import { unexportedSessions } from "../journal/backlog.ts";
import { cliCommand } from "../project/cli_command.ts";
import type { Project } from "../project/project.ts";
import { readState } from "../project/state.ts";
import type { HookEvent } from "../protocol/events.ts";
import { type Relay, relay } from "../protocol/patterns.ts";
import { count } from "../text/plain.ts";
import { remindersSection } from "./config.ts";

/** The reminders that are due at a prompt. */
export function remindAtPrompt(event: HookEvent<"UserPromptSubmit">, project: Project): Relay[] {
  const { enabled = true, every = "1d" } = readConfig(project, remindersSection).journal ?? {};
  const throttle = { id: "journal", every };
  if (!enabled || !event.typed || !isDue(readState(project, LEDGER), throttle, event)) return [];
  const backlog = unexportedSessions(project, event).length;
  if (backlog === 0) return [];
  const text = `${count(backlog, "session is", "sessions are")} not exported yet.\n` +
    `  ${cliCommand(project, event.cwd)} journal export --all`;
  return [relay("Journal Reminder", text, throttle)];
}
