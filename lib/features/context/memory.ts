import type { Project } from "../../core/project/project.ts";
import type { EventBase } from "../../core/protocol/events.ts";
import type { Offer } from "../../core/protocol/handoffs.ts";
import { safeName } from "../../core/state/data.ts";
import { reviseState, sessionStateName, type StateFile } from "../../core/state/state.ts";
import type { Watch } from "./watch.ts";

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
  /** The folders with notes of their own that it has touched: "apps/web/". */
  packages: string[];
  /** Undefined while more is on its way, so that the next call looks at everything. */
  watch?: Watch;
}

/** The memory of an agent whose context has just begun, for that reason. */
export function blankMemory(source = "startup"): Memory {
  return { source, begun: false, had: {}, editing: {}, atPrompt: false, packages: [] };
}

/** Where the memory of an event's agent is kept. */
export function memoryFile({ sessionId, agent }: EventBase): StateFile<Memory> {
  const name = agent ? `agents/${safeName(agent.id)}/context` : "context";
  return { name: sessionStateName(sessionId, name), initial: blankMemory };
}

/** Stores a new memory in place of all that an event's agent had. */
export function replaceMemory(event: EventBase, project: Project, memory: Memory): void {
  const whole = { offer: undefined, watch: undefined, ...memory };
  reviseState(project, memoryFile(event), (stored) => Object.assign(stored, whole));
}

/** Has everything given again, since compaction drops it and not every host starts anew then. */
export function rearmContext(event: EventBase, project: Project): void {
  replaceMemory(event, project, { ...blankMemory("compact"), atPrompt: true });
}
