import type { HookEvent } from "../../core/protocol/events.ts";
import { type ContextMessage, inject } from "../../core/protocol/patterns.ts";
import { failuresIn, failureText, obstacleWarnings, rewrittenNote } from "./report.ts";
import { runChecks, type Scene } from "./run_check.ts";

// The least that a host carries at this event is 8,000 characters, and reminders need some of it.
const ROOM = 6000;
const OPENING = "hooktalk, this project's hook kit, ran the project's checks after this edit.";

/** Runs the `edit` checks on the files of one call. */
export async function checkEdit(
  paths: string[],
  scene: Scene<HookEvent<"PostToolUse">>,
): Promise<ContextMessage[]> {
  const results = await runChecks("edit", paths, scene);
  const note = rewrittenNote(results);
  const failures = failuresIn(results);
  const room = (ROOM - note.length) / failures.length;
  const parts = [note, ...failures.map((one) => failureText(one, room, scene))].filter(Boolean);
  const report = parts.length > 0 ? [inject([OPENING, ...parts].join("\n\n"))] : [];
  return [...report, ...obstacleWarnings(results)];
}
