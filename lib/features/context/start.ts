// The features that give a new agent its context.

import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Handoffs } from "../../core/protocol/handoffs.ts";
import { type Inject, inject } from "../../core/protocol/patterns.ts";
import { logError } from "../../core/state/log.ts";
import { reviseState } from "../../core/state/state.ts";
import type { RepoMap } from "./map_source.ts";
import { blankMemory, memoryFile } from "./memory.ts";
import { nextAnswer } from "./packet.ts";
import { refreshMap } from "./repo_map.ts";

/** Gives an agent that starts afresh as much as one answer holds. A subagent gets the rules. */
export async function injectAtStart(
  event: HookEvent<"SessionStart" | "SubagentStart">,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
  map?: RepoMap,
): Promise<Inject | undefined> {
  const fresh = blankMemory(event.name === "SessionStart" ? event.source : undefined);
  const answer = nextAnswer(project, event, fresh, await loadHandoffs(), map);
  reviseState(project, memoryFile(event), (memory) => Object.assign(memory, fresh));
  return answer && inject(answer.text);
}

/** Maps the repo and gives a session its packet. */
export async function injectPacket(
  event: HookEvent<"SessionStart">,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
): Promise<Inject | undefined> {
  // The notes and the handoff must arrive even if the map cannot be made.
  const map = await refreshMap(project).catch((error) => logError(project, "repo map", error));
  return injectAtStart(event, project, loadHandoffs, map ?? undefined);
}
