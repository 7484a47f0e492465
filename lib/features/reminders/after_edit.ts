import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { ContextMessage } from "../../core/protocol/patterns.ts";
import { capacity } from "./builtin/capacity.ts";
import { lockfile } from "./builtin/lockfile.ts";
import { raise } from "./engine.ts";
import { configured } from "./settings.ts";

/** Notes an edit, and raises the reminders that should not wait for the next prompt. */
export function remindAfterEdit(
  event: HookEvent<"PostToolUse">,
  project: Project,
): Promise<ContextMessage[]> {
  return raise([configured(lockfile, project), configured(capacity, project)], event, project);
}
