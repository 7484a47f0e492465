import type { Project } from "../project/project.ts";

/** A feature with what it needs from another one, which only an event's script may hand it. */
export function given<Event, Help, Result>(
  feature: (event: Event, project: Project, help: Help) => Result,
  help: Help,
): (event: Event, project: Project) => Result {
  const connected = (event: Event, project: Project) => feature(event, project, help);
  // The log names a feature that fails.
  return Object.defineProperty(connected, "name", { value: feature.name });
}
