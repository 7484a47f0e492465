// What custom hooks remember between events.

import type { Project } from "../project/project.ts";
import type { EventBase } from "../protocol/events.ts";
import { safeName } from "./data.ts";
import { KEPT_STATE, readState, sessionStateName, updateState } from "./state.ts";

/** A small JSON object that outlasts the event. Hooks that run at once may share it. */
export interface State<T extends object> {
  /** Its value now. Changing that stores nothing. */
  read(): T;
  /**
   * Lets `change` edit it in place while no other hook can, stores it, and returns what `change`
   * returned. If `change` throws, nothing is stored. It cannot be async.
   */
  update<R>(change: (state: T) => R): R;
}

/** The state of that name for the event's session, subagents included. It starts as `initial`. */
export function sessionState<T extends object>(
  event: EventBase,
  project: Project,
  name: string,
  initial: T,
): State<T> {
  return stateAt(project, sessionStateName(event.sessionId, `custom-${safeName(name)}`), initial);
}

/** The state of that name for all sessions and worktrees of the project. It is never cleaned up. */
export function projectState<T extends object>(
  project: Project,
  name: string,
  initial: T,
): State<T> {
  return stateAt(project, `${KEPT_STATE}/project-${safeName(name)}`, initial);
}

function stateAt<T extends object>(project: Project, name: string, initial: T): State<T> {
  const file = { name, initial: (): { value?: T } => ({}) };
  // A key that the hook has gained since the state was stored starts as it does in `initial`.
  const valueOf = ({ value }: { value?: T }): T =>
    structuredClone(Array.isArray(initial) ? value ?? initial : { ...initial, ...value });
  return {
    read: () => valueOf(readState(project, file)),
    update<R>(change: (state: T) => R): R {
      // Thrown within, the hook's own TypeError would be taken for damage, and reset the state.
      const outcome = updateState(project, file, (stored): { result: R } | { error: unknown } => {
        try {
          const value = valueOf(stored);
          const result = change(value);
          if (result instanceof Promise) {
            throw new Error("A state's update cannot be async. Await first, then update");
          }
          stored.value = JSON.parse(JSON.stringify(value, onlyJson));
          return { result };
        } catch (error) {
          return { error };
        }
      });
      if ("error" in outcome) throw outcome.error;
      return outcome.result;
    },
  };
}

function onlyJson(key: string, value: unknown): unknown {
  if (!(value instanceof Set || value instanceof Map)) return value;
  throw new Error(
    `A state holds only JSON, so "${key}" would be lost. Use a list or a plain object`,
  );
}
