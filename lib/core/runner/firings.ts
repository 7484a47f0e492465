// Makes up for hosts that fire an event more than once, or keep only one hook's answer to it.

import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { truncate } from "../../base/text/plain.ts";
import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { logError } from "../state/log.ts";
import { sessionStateName, updateState } from "../state/state.ts";

// Given far more context than this, a host can refuse the whole prompt.
const JOINED_LIMIT = 60_000;

/** Whether a script has already run for the firing that `key` names. */
export function isRepeat(project: Project, event: HookEvent, key: string, script: string): boolean {
  return addToFiring(project, event, key, script).includes(script);
}

/** A script's context, behind that of the scripts which ran before it in the same firing. */
export function withEarlierContext(
  project: Project,
  event: HookEvent,
  key: string,
  context: string,
): string {
  const earlier = addToFiring(project, event, key, maskSecrets(context));
  return truncate([...earlier, context].join("\n\n"), JOINED_LIMIT);
}

// Returns what the firing held before. Only the latest firing of an event is kept.
function addToFiring(project: Project, event: HookEvent, key: string, item: string): string[] {
  const file = {
    name: sessionStateName(event.sessionId, `firing-${event.name}`),
    initial: () => ({ key: "", items: [] as string[] }),
  };
  try {
    return updateState(project, file, (firing) => {
      const before = firing.key === key ? firing.items : [];
      Object.assign(firing, { key, items: [...new Set([...before, item])] });
      return before;
    });
  } catch (error) {
    logError(project, event.name, error);
    return [];
  }
}
