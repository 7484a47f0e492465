import { noteStop, readWatch } from "../../core/changes/watch.ts";

import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Running } from "../../core/protocol/hook.ts";
import type { Escalate } from "../../core/protocol/patterns.ts";

/** Ends the turn's watch, and tells the user of deleted files that only a snapshot still has. */
export async function warnOfLostFiles(
  event: HookEvent<"Stop">,
  project: Project,
  running: Running,
): Promise<Escalate<"warn"> | undefined> {
  const watch = readWatch(event, project);
  if (!watch) return;
  try {
    if (!watch.snapshot) return;
    const { afterTurn } = await import("./lost_files.ts");
    return await afterTurn(watch, event, project, running);
  } finally {
    noteStop(event, project);
  }
}
