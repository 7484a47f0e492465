import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { ContextMessage } from "../../core/protocol/patterns.ts";
import { BUILTINS } from "./builtin/mod.ts";
import { raise } from "./engine.ts";
import type { Situation } from "./reminder.ts";
import { configured, rawSetting } from "./settings.ts";

/** Raises every reminder that has something to say, the team's own first. */
export async function remindAtPrompt(
  event: HookEvent<"UserPromptSubmit">,
  project: Project,
  loadBacklog: Situation["loadBacklog"],
): Promise<ContextMessage[]> {
  const custom = rawSetting(project, "custom") === undefined
    ? []
    : (await import("./custom.ts")).customReminders(project);
  const builtins = BUILTINS.map((builtin) => configured(builtin, project));
  return raise([...custom, ...builtins], event, project, loadBacklog);
}
