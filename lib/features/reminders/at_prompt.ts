import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { ContextMessage } from "../../core/protocol/patterns.ts";
import { BUILTINS } from "./builtin/mod.ts";
import { customReminders } from "./custom.ts";
import { raise } from "./engine.ts";
import type { Situation } from "./reminder.ts";
import { configured } from "./settings.ts";

/** Raises every reminder that has something to say, the team's own first. */
export function remindAtPrompt(
  event: HookEvent<"UserPromptSubmit">,
  project: Project,
  backlog: Situation["backlog"],
): ContextMessage[] {
  const builtins = BUILTINS.map((builtin) => configured(builtin, project));
  return raise([...customReminders(project), ...builtins], event, project, backlog);
}
