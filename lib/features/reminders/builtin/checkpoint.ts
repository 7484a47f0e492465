import { listFolder, modifiedAt } from "../../../base/system/files.ts";
import { count } from "../../../base/text/plain.ts";
import { NOTES_FOLDER } from "../../../core/project/layout.ts";
import type { Builtin } from "../reminder.ts";

/** Files were edited, but the team's notes have not changed for many prompts. */
export const checkpoint: Builtin<{ prompts?: number }> = {
  id: "checkpoint",
  pattern: "directive",
  title: "Persistence Checkpoint (prompt {number})",
  text: `Files were edited, but nothing in ${NOTES_FOLDER}/ has changed in {prompts}.\n` +
    "If a decision, a lesson or a finished task is worth keeping, record it there.",
  check({ project, progress, promptNumber }, { prompts = 15 }) {
    const changedAt = lastChangeIn(`${project.root}/${NOTES_FOLDER}`);
    const hasChanged = changedAt !== (progress.notesChangedAt ?? changedAt);
    progress.notesChangedAt = changedAt;
    if (hasChanged) {
      progress.checkpointPrompt = promptNumber - 1;
      if ((progress.editedAt ?? 0) <= changedAt) progress.editedAt = undefined;
      return [];
    }
    if (!progress.editedAt || promptNumber - progress.checkpointPrompt < prompts) {
      return undefined;
    }
    progress.checkpointPrompt = promptNumber;
    return [{ values: { number: promptNumber, prompts: count(prompts, "prompt") } }];
  },
};

function lastChangeIn(folder: string): number {
  const own = modifiedAt(folder);
  if (own === undefined) return 0;
  return listFolder(folder).reduce((latest, { name, isDirectory }) => {
    const path = `${folder}/${name}`;
    return Math.max(latest, isDirectory ? lastChangeIn(path) : modifiedAt(path) ?? 0);
  }, own);
}
