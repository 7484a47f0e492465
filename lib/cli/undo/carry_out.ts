// Shows the plan of a restore or a revert, and carries it out unless it is a dry run.

import { lstatOf } from "../../base/system/files.ts";
import { columns, print, printError } from "../../base/system/terminal.ts";
import { count, oneLine } from "../../base/text/plain.ts";
import { withStore } from "../../core/changes/store/git.ts";
import type { Store } from "../../core/changes/store/store.ts";
import type { Project } from "../../core/project/project.ts";
import { markReverted } from "../../core/turn/reverts.ts";
import {
  bringObjects,
  type GitPlan,
  type Plan,
  planRevert,
  restore,
  restoreCommand,
  restoreGit,
  stepsOf,
  unseenRepos,
} from "../../features/undo/mod.ts";

const MOST_LINES = 40;

/** A restore or a revert that is ready to be done. */
export interface Work {
  project: Project;
  store: Store;
  plan: Plan;
  git?: GitPlan;
  /** The paths that the user named. */
  paths: string[];
  notes: string[];
  /** The command, as the snapshot before it is listed. */
  cause: string;
  words: { nothing: string; would: string; did(paths: string): string };
}

/** Does the work, and returns the exit code. Unless it is dry, the caller holds the store. */
export async function carryOut(work: Work, isDry: boolean): Promise<number> {
  const { project, store, plan, git, paths, words } = work;
  const fileSteps = [
    ...plan.write.map(({ path, isMissing }) => [isMissing ? "bring back" : "revert", path]),
    ...plan.modes.map(([path]) => [path.endsWith("/") ? "bring back" : "reset mode", path]),
    ...plan.remove.map((path) => ["remove", path]),
  ];
  const gitSteps = git ? stepsOf(git) : [];
  const steps = [...gitSteps, ...fileSteps].map(([action, path]) => [`  ${action}`, shown(path)]);
  const failures = [
    ...plan.blocked.map((path) => [path, "Something that undo cannot save is in the way."]),
    ...plan.damaged.map((path) => [path || ".", "Its listing in the snapshot is damaged."]),
  ];
  const notes = [...work.notes, ...git?.left ?? []];
  if (steps.length === 0) {
    if (failures.length === 0) print(words.nothing);
  } else if (isDry) {
    print([words.would, ...columns(steps)].join("\n"));
  } else {
    const changesGit = gitSteps.length > 0;
    if (changesGit) await bringObjects(store, git!);
    // What stood in the way of a named path may lie above it.
    const above = plan.remove.filter((path) => paths.some((named) => named.startsWith(`${path}/`)));
    const failed = await restore(store, plan, work.cause, ({ id }) => {
      const command = restoreCommand(project, Deno.cwd(), id, [...paths, ...above]);
      print(`To undo this: ${command}${changesGit ? " --git" : ""}`);
    }, changesGit);
    if (changesGit) await restoreGit(store, git!, plan.uncovered);
    for (const failure of failed) failures.push(failure);
    const hasFailed = new Set(failed.map(([path]) => shown(path)));
    const done = steps.filter(([, path]) => !hasFailed.has(path));
    for (const line of columns(done.slice(0, MOST_LINES))) print(line);
    if (done.length > MOST_LINES) print(`  and ${done.length - MOST_LINES} more`);
    const files = fileSteps.length - failed.length;
    const parts = [(files > 0 || !changesGit) && count(files, "path"), changesGit && "git's state"];
    print(words.did(parts.filter(Boolean).join(" and ")));
    for (const [path, why] of await unseenRepos(store, plan)) notes.push(`${shown(path)} ${why}`);
  }
  const uncovered = plan.uncovered.filter((path) => !lstatOf(`${store.root}/${path}`)).map((path) =>
    `${shown(path)} is gone, and no snapshot holds it: it is too large, or git refuses its name.`
  );
  const told = [...notes, ...uncovered];
  for (const note of told.slice(0, MOST_LINES)) print(note);
  if (told.length > MOST_LINES) print(`And ${told.length - MOST_LINES} more.`);
  for (const [path, why] of failures) printError(`Cannot restore ${shown(path)}: ${why}`);
  return failures.length > 0 ? 1 : 0;
}

/** A path as it is safe to print. */
export function shown(path: string): string {
  return oneLine(path, Infinity) === path ? path : JSON.stringify(path);
}

/** `undo revert`. Returns the exit code. */
export function revert(
  project: Project,
  store: Store,
  id: string,
  isDry: boolean,
): Promise<number> {
  return withStore(store, async () => {
    const { turn, conflicts, resumably, ...planned } = await planRevert(project, store, id);
    if (conflicts.length > 0) {
      printError([
        `Nothing was changed: what turn ${turn} did in these files has been changed since.`,
        ...conflicts.map((path) => `  ${shown(path)}`),
        "Revert the later turns first, or take it back by hand.",
      ].join("\n"));
      return 1;
    }
    const words = {
      nothing: `Nothing of turn ${turn} is left to take back.`,
      would: `Reverting turn ${turn} would:`,
      did: (paths: string) => `Took back turn ${turn}: ${paths}.`,
    };
    const work = { project, store, ...planned, paths: [], cause: `undo revert ${turn}`, words };
    if (isDry) return await carryOut(work, true);
    const code = await resumably(() => carryOut(work, false));
    if (code === 0) markReverted(project, turn);
    return code;
  });
}
