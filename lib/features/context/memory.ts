import type { Project } from "../../core/project/project.ts";
import type { EventBase } from "../../core/protocol/events.ts";
import type { Offer } from "../../core/protocol/handoffs.ts";
import { safeName } from "../../core/state/data.ts";
import { reviseState, sessionStateName, type StateFile } from "../../core/state/state.ts";

/** What one agent has in its context. It holds no text of any note. */
export interface Memory {
  /** Why its context last began afresh: a source of SessionStart. */
  source: string;
  /** Whether its handoff has been chosen since then. */
  begun: boolean;
  offer?: Offer;
  /** By source: its stamp, or "" while more of it is due, and the hashes of the entries settled. */
  had: Record<string, { stamp: string; entries: string }>;
  /** By note: when the agent set out to edit it. */
  editing: Record<string, number>;
  /** Whether the next prompt should bring what is due, since no other event may be able to. */
  atPrompt: boolean;
}

/** The memory of an agent whose context has just begun, for that reason. */
export function blankMemory(source = "startup"): Memory {
  return { source, begun: false, had: {}, editing: {}, atPrompt: false };
}

/** Where the memory of an event's agent is kept. */
export function memoryFile({ sessionId, agent }: EventBase): StateFile<Memory> {
  const name = agent ? `agents/${safeName(agent.id)}/context` : "context";
  return { name: sessionStateName(sessionId, name), initial: blankMemory };
}

/** Has everything given again, since compaction drops it and not every host starts anew then. */
export function rearmContext(event: EventBase, project: Project): void {
  const fresh = { ...blankMemory("compact"), offer: undefined, atPrompt: true };
  reviseState(project, memoryFile(event), (memory) => Object.assign(memory, fresh));
}
