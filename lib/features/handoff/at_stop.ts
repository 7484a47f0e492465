// The door at every Stop. Within the cooldown nothing else is loaded.

import { cooldownOf } from "../../core/config/cooldown.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { readState, reviseState } from "../../core/state/state.ts";
import { sessionNote } from "./session.ts";

/** Saves the handoff at the end of a turn, unless this session did so within the cooldown. */
export function saveHandoffAtStop(
  event: HookEvent<"Stop">,
  project: Project,
): Promise<void> | void {
  const note = sessionNote(event.sessionId);
  const cooldown = cooldownOf(project);
  // A time far in the future comes from a wrong clock, and must not stop the saving for good.
  if (event.agent || Math.abs(Date.now() - readState(project, note).savedAt) < cooldown) return;
  reviseState(project, note, (state) => state.savedAt = Date.now());
  return import("./save.ts").then(({ saveHandoff }) => saveHandoff(event, project));
}
