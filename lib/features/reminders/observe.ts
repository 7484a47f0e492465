// Notes what reminders will need to know later.

import { isWithin } from "../../base/system/paths.ts";
import { NOTES_FOLDER } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { reviseState } from "../../core/state/state.ts";
import { baselineOf, isManifest, MANIFEST_NAMES } from "./manifests.ts";
import { type Progress, progressOf } from "./progress.ts";

/** Keeps what only this event shows, such as the window size or a manifest before its edit. */
export function observeForReminders(event: HookEvent, project: Project): void {
  reviseState(
    project,
    progressOf(event.sessionId),
    (progress) => observe(progress, event, project),
  );
}

/** Brings a session's progress up to date with an event. */
export function observe(progress: Progress, event: HookEvent, { root }: Project): void {
  // A subagent may run on another model, with another window.
  if (event.contextWindow && !event.agent) progress.window = event.contextWindow;
  switch (event.name) {
    case "SessionStart":
      if (event.source === "compact") {
        progress.compactions++;
        delete progress.compactionOffset;
      }
      return noteBaselines(progress, MANIFEST_NAMES.map((name) => `${root}/${name}`), root);
    case "UserPromptSubmit":
      if (!event.agent) progress.typedTurn = event.typed;
      return;
    case "PreToolUse":
      return noteBaselines(progress, event.tool.kind === "edit" ? event.tool.paths : [], root);
    case "PostToolUse":
      for (const path of event.tool.paths.filter((path) => isWithin(root, path))) {
        if (isWithin(`${root}/${NOTES_FOLDER}`, path)) delete progress.editedAt;
        else progress.editedAt ??= Date.now();
        if (Object.hasOwn(progress.baselines, path)) progress.baselines[path].edited = true;
      }
  }
}

function noteBaselines({ baselines }: Progress, paths: string[], root: string): void {
  for (const path of paths.filter(isManifest)) {
    const now = baselineOf(path, root);
    if (now && now.lockStamp !== baselines[path]?.lockStamp) baselines[path] = now;
  }
}
