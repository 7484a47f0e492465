// The hooks' doors. Each loads the rest only if there is work.

import { watchCall } from "../../core/changes/before_call.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Running } from "../../core/protocol/hook.ts";
import { noteStop } from "../../core/changes/watch.ts";

export async function snapshotBeforeCall(
  e: HookEvent<"PreToolUse">,
  p: Project,
  r: Running,
): Promise<void> {
  await watchCall(e, p, r);
}
export function warnOfLostFiles(event: HookEvent<"Stop">, project: Project): void {
  noteStop(event, project);
}
export function removeOldSnapshots(_event: HookEvent, _project: Project): void {}
