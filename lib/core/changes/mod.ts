import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import type { Running } from "../protocol/hook.ts";

/** A file that a turn has changed. */
export interface Change {
  /** Relative to the checkout. A renamed file is one deleted and one added. */
  path: string;
  kind: "added" | "modified" | "deleted";
}

/** The files that the event's turn has changed so far, by any means. */
export function changedInTurn(
  _event: HookEvent,
  _project: Project,
  _running: Running,
): Promise<Change[]> {
  return Promise.resolve([]);
}
