import { isUndoOn, watchCall } from "../../core/changes/before_call.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Running } from "../../core/protocol/hook.ts";
import type { Escalate } from "../../core/protocol/patterns.ts";

/** Takes a snapshot if one is due, and tells the user once if that fell short. */
export async function snapshotBeforeCall(
  event: HookEvent<"PreToolUse">,
  project: Project,
  running: Running,
): Promise<Escalate<"warn"> | undefined> {
  const promptAfter = async (time: number) =>
    (await import("./prompt.ts")).promptOf(event, project, time);
  const outcome = await watchCall(event, project, running, promptAfter);
  if (!(outcome?.failure || outcome?.skipped?.length || outcome?.isCut) || !isUndoOn(project)) {
    return;
  }
  return (await import("./shortfall.ts")).shortfallOf(outcome, project);
}
