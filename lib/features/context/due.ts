import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Handoffs } from "../../core/protocol/handoffs.ts";
import { type Inject, inject } from "../../core/protocol/patterns.ts";
import { updateState } from "../../core/state/state.ts";
import { memoryFile } from "./memory.ts";
import { nextAnswer } from "./packet.ts";

/** Gives an agent what it has not had yet, after its session has started. */
export async function injectDue(
  event: HookEvent,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
): Promise<Inject | undefined> {
  const handoffs = await loadHandoffs();
  // This throws if nothing can be stored, or the same text would come with every call.
  const answer = updateState(
    project,
    memoryFile(event),
    (memory) => nextAnswer(project, event, memory, handoffs),
  );
  return answer && inject(answer.text);
}
