// `git clean -x` removes the data folder in the middle of a turn. What the turn cannot do without
// has a spare copy in the store. Hot paths load this.

import { isTrialRun } from "../../../base/system/env.ts";
import { readText, statOf, writeAtomic } from "../../../base/system/files.ts";
import { hashOf } from "../../../base/text/hash.ts";
import type { Project } from "../../project/project.ts";
import { dataPath, PRIVATE_FILE, withLock, writeData } from "../../state/data.ts";
import type { StateFile } from "../../state/state.ts";
import { storeOf } from "./store.ts";

/** Copies a state file into the store, if there is one. */
export function keepSpare(project: Project, { name }: StateFile<object>): void {
  try {
    const spare = spareOf(project, name);
    const text = spare && readText(dataPath(project, `state/${name}.json`));
    if (text) writeAtomic(spare, text, PRIVATE_FILE);
  } catch {
    // No snapshot has been taken, or this script may not write there.
  }
}

/** Puts a state file back if it has gone, and then calls `mend`. Only one process does so. */
export function useSpare(project: Project, { name }: StateFile<object>, mend?: () => void): void {
  const path = `state/${name}.json`;
  const isGone = () => !statOf(dataPath(project, path));
  try {
    const spare = isGone() && spareOf(project, name);
    const text = spare && readText(spare);
    if (!text) return;
    withLock(project, "spare", () => {
      if (!isGone()) return;
      writeData(project, path, text);
      mend?.();
    });
  } catch {
    // The state starts afresh.
  }
}

function spareOf(project: Project, name: string): string | false | undefined {
  // The store is the real one even in a trial, whose data is not.
  const store = !isTrialRun() && storeOf(project);
  return store && `${store.folder}/spare-${hashOf(name)}`;
}
