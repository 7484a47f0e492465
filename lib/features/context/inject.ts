// The features that give an agent what it has not had yet, after its session has started.

import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Handoffs } from "../../core/protocol/handoffs.ts";
import { type Inject, inject } from "../../core/protocol/patterns.ts";
import { readState, updateState } from "../../core/state/state.ts";
import { memoryFile } from "./memory.ts";
import { nextAnswer } from "./packet.ts";

/** Injects the rest of the packet, notes that changed, and the notes for the paths of a call. */
export async function injectMissing(
  event: HookEvent,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
): Promise<Inject | undefined> {
  const handoffs = await loadHandoffs();
  const file = memoryFile(event);
  const memory = readState(project, file);
  const before = JSON.stringify(memory);
  try {
    // Most calls change nothing, and should cost neither a lock nor a write.
    nextAnswer(project, event, memory, handoffs);
    if (JSON.stringify(memory) === before) return undefined;
  } catch (error) {
    // The memory is damaged, and updating it starts it afresh.
    if (!(error instanceof TypeError)) throw error;
  }
  // This throws if nothing can be stored, or the same text would come with every call.
  const answer = updateState(
    project,
    file,
    (memory) => nextAnswer(project, event, memory, handoffs),
  );
  return answer && inject(answer.text);
}

/** Injects at a typed prompt what a compaction dropped, or what no other event could carry. */
export function injectOwed(
  event: HookEvent<"UserPromptSubmit">,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
): Promise<Inject | undefined> | undefined {
  const isOwed = event.typed && readState(project, memoryFile(event)).atPrompt;
  return isOwed ? injectMissing(event, project, loadHandoffs) : undefined;
}
