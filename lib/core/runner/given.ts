import type { Project } from "../project/project.ts";
import type { Running } from "../protocol/hook.ts";

/** A feature with what it needs from another one, which only an event's script may hand it. */
export function given<Event, Help, Result>(
  feature: (event: Event, project: Project, help: Help, running: Running) => Result,
  help: Help,
): (event: Event, project: Project, running: Running) => Result {
  const connected = (event: Event, project: Project, running: Running) =>
    feature(event, project, help, running);
  // The log names a feature that fails.
  return Object.defineProperty(connected, "name", { value: feature.name });
}
