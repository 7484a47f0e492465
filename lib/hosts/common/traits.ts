// What the providers have in common.

import { envFlag, envValue } from "../../base/system/env.ts";
import type { EventName } from "../../core/protocol/events.ts";

/** The events at which the agent is at work, so that it can be given context. */
export const WORKING_EVENTS: EventName[] = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
];

/** In Claude Code and Copilot CLI, this follows a call that failed, and PostToolUse does not. */
export const FAILURE_EVENT = "PostToolUseFailure";

/** Room for the whole context packet in one answer, on a host that sets no lower limit. */
export const ROOMY_CONTEXT = 20_000;

/** Whether the host shows the user what a hook says at an event. */
export function reachesUser(event: EventName): boolean {
  return event === "Stop" || WORKING_EVENTS.includes(event);
}

/** Whether a person is watching, given what the host's own signs say. */
export function isAttended(looksScripted: boolean): boolean {
  return !looksScripted || envFlag("HOOKTALK_ATTENDED");
}

/** The process that started the entry, as `launch.sh` saw it. */
export function launcherParent(): number | undefined {
  return Number(envValue("HOOKTALK_PARENT")) || undefined;
}
