import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Escalate } from "../../core/protocol/patterns.ts";
import { capacity } from "./builtin/capacity.ts";
import { disk } from "./builtin/disk.ts";
import { raise } from "./engine.ts";
import { configured } from "./settings.ts";

type Warning = Escalate<"warn" | "critical">;

/** Raises the warnings that the user should have before they type again. */
export async function warnAtStop(event: HookEvent<"Stop">, project: Project): Promise<Warning[]> {
  return (await raise([configured(capacity, project), configured(disk, project)], event, project))
    .filter((message): message is Warning =>
      message.pattern === "escalate" && message.level !== "info"
    );
}
