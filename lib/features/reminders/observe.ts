// Notes what reminders will need to know later.

import { isWithin } from "../../base/system/paths.ts";
import { NOTES_FOLDER } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { reviseState } from "../../core/state/state.ts";
import { isManifest, MANIFEST_NAMES } from "./manifests.ts";
import { type Progress, progressOf } from "./progress.ts";

/** Keeps what only this event shows, such as the window size or a manifest before its edit. */
export async function observeForReminders(event: HookEvent, project: Project): Promise<void> {
  const showsNothing = event.name === "PreToolUse" && event.tool.kind !== "edit" &&
    !event.contextWindow;
  if (!showsNothing) await observe(event, project);
}

/** Brings a session's progress up to date with an event, and returns it. */
export async function observe(event: HookEvent, project: Project): Promise<Progress> {
  const { root } = project;
  const manifests = event.name === "SessionStart"
    ? MANIFEST_NAMES.map((name) => `${root}/${name}`)
    : event.name === "PreToolUse" && event.tool.kind === "edit"
    ? event.tool.paths.filter(isManifest)
    : [];
  const baselines = manifests.length > 0 ? await import("./baselines.ts") : undefined;
  return reviseState(project, progressOf(event.sessionId), (progress) => {
    note(progress, event, root);
    baselines?.noteBaselines(progress, manifests, root);
    return progress;
  });
}

function note(progress: Progress, event: HookEvent, root: string): void {
  // A subagent may run on another model, with another window.
  if (event.contextWindow && !event.agent) progress.window = event.contextWindow;
  if (event.name === "SessionStart" && event.source === "compact") {
    progress.compactions++;
    delete progress.compactionOffset;
  }
  if (event.name === "UserPromptSubmit" && !event.agent) progress.typedTurn = event.typed;
  if (event.name !== "PostToolUse") return;
  for (const path of event.tool.paths.filter((path) => isWithin(root, path))) {
    if (isWithin(`${root}/${NOTES_FOLDER}`, path)) delete progress.editedAt;
    else progress.editedAt ??= Date.now();
    if (Object.hasOwn(progress.baselines, path)) progress.baselines[path].edited = true;
  }
}
