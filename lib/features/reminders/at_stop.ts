import { changedInTurn } from "../../core/changes/mod.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Running } from "../../core/protocol/hook.ts";
import type { Escalate } from "../../core/protocol/patterns.ts";
import { capacity } from "./builtin/capacity.ts";
import { disk } from "./builtin/disk.ts";
import { raise } from "./engine.ts";
import { isManifest } from "./manifest_names.ts";
import { configured } from "./settings.ts";

type Warning = Escalate<"warn" | "critical">;

/** Raises the warnings that the user should have before they type again, and notes changed manifests. */
export async function warnAtStop(
  event: HookEvent<"Stop">,
  project: Project,
  running: Running,
): Promise<Warning[]> {
  const manifests = (await changedInTurn(event, project, running)).filter(({ path }) =>
    isManifest(path)
  );
  if (manifests.length > 0) {
    await (await import("./baselines.ts")).noteTurn(event, project, running);
  }

  return (await raise([configured(capacity, project), configured(disk, project)], event, project))
    .filter((message): message is Warning =>
      message.pattern === "escalate" && message.level !== "info"
    );
}
