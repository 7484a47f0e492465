import { sessionStateName, type StateFile } from "../../core/state/state.ts";

/** What is known of a session before it has a handoff, and when a Stop last saved one. */
export interface SessionNote {
  attended: boolean;
  /** Its checkout. Empty if its start was not seen. */
  root: string;
  /** The branch that it started on, for hosts whose transcripts name none. */
  branch: string;
  /** The goal of the handoff that it was given whole. Empty if none. */
  givenGoal: string;
  savedAt: number;
}

/** Where that is kept. */
export function sessionNote(sessionId: string): StateFile<SessionNote> {
  return {
    name: sessionStateName(sessionId, "handoff-session"),
    initial: () => ({ attended: true, root: "", branch: "", givenGoal: "", savedAt: 0 }),
  };
}
