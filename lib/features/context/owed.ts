// The door at every prompt.

import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Handoffs } from "../../core/protocol/handoffs.ts";
import type { Inject } from "../../core/protocol/patterns.ts";
import { readState } from "../../core/state/state.ts";
import { memoryFile } from "./memory.ts";

/** Injects at a typed prompt what a compaction dropped, or what no other event could carry. */
export function injectOwed(
  event: HookEvent<"UserPromptSubmit">,
  project: Project,
  loadHandoffs: () => Promise<Handoffs>,
): Promise<Inject | undefined> | undefined {
  if (!event.typed || !readState(project, memoryFile(event)).atPrompt) return undefined;
  return import("./due.ts").then(({ injectDue }) => injectDue(event, project, loadHandoffs));
}
