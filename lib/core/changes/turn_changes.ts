// Compares the checkout with the turn's first snapshot.

import { lstatOf, stampOf } from "../../base/system/files.ts";
import type { Project } from "../project/project.ts";
import type { Running } from "../protocol/hook.ts";
import { logError } from "../state/log.ts";
import type { Change } from "../turn/record.ts";
import { ownDifferences } from "./came_in.ts";
import { capture } from "./store/capture.ts";
import { inStore, withStore } from "./store/git.ts";
import { type Capture, findSnapshot, isLeftOut, notesOf } from "./store/snapshots.ts";
import { type GitSide, keepEndState, withGitSide } from "./store/state.ts";
import { type Store, storeOf } from "./store/store.ts";
import type { TurnChanges, Watch } from "./watch.ts";

const PATIENCE_MS = 20_000;

/** The checkout as it has just been stored. */
export interface Look {
  store: Store;
  files: Capture;
  side: GitSide;
}

/** What has changed since a watch began. Where git fails, it is what the calls named. */
export async function changesSince(
  watch: Watch,
  project: Project,
  running: Running,
): Promise<TurnChanges> {
  const store = storeOf(project, Math.min(PATIENCE_MS, running.timeLeft() / 2));
  try {
    if (store && watch.snapshot) {
      return await withStore(store, async () => {
        const [files, side] = await withGitSide(store, capture(store, watch));
        return await filesChanged(watch, project, { store, files, side });
      });
    }
  } catch (error) {
    logError(project, "changes", error);
  }
  return await filesChanged(watch, project);
}

/** The files that differ between a watch's snapshot and a capture, with those that it carries. */
export async function filesChanged(
  watch: Watch,
  project: Project,
  now?: Look,
): Promise<TurnChanges> {
  const compared = now && await compare(watch, now.store, now.files);
  const own = (compared ?? namedChanges(watch, project.root))
    .filter(({ path }) => !isUsersOwn(watch, project.root, path));
  const changes = new Map(watch.carried.map((change) => [change.path, change]));
  for (const change of own) {
    const first = changes.get(change.path);
    if (!first) changes.set(change.path, change);
    else if (change.id === first.before?.id && (change.id || first.kind === "added")) {
      changes.delete(change.path);
    } else {
      const kind = kindOf(first.kind !== "added", change.kind !== "deleted");
      changes.set(change.path, { ...change, kind, before: first.before });
    }
  }
  const files = [...changes.values()].sort((a, b) => a.path < b.path ? -1 : 1);
  return { files, own, state: now && keepEndState(now.store, now.files, now.side) };
}

/** The text that the store holds under an id. */
export async function textOf(id: string, project: Project): Promise<string | undefined> {
  const store = storeOf(project, PATIENCE_MS);
  return await (store && inStore(store, ["cat-file", "blob", id], { borrow: true }))
    ?.then(({ stdout }) => stdout, () => undefined);
}

async function compare(watch: Watch, store: Store, now: Capture): Promise<Change[] | undefined> {
  const snapshot = findSnapshot(store, watch.snapshot);
  if (!snapshot) return undefined;
  const then = notesOf(store, snapshot);
  const [wasLeftOut, isNowLeftOut] = [then, now.notes].map(({ outside }) => isLeftOut({ outside }));
  const [wasLarge, isLarge] = [new Map(then.large), new Map(now.notes.large)];
  const held = new Map((await ownDifferences(store, snapshot, now.tree)).map((d) => [d.path, d]));
  const paths = new Set([...held.keys(), ...wasLarge.keys(), ...isLarge.keys()]);
  const changes = [...paths].flatMap((path): Change[] => {
    const { from, to } = held.get(path) ?? {};
    const [before, id] = [from?.id ?? wasLarge.get(path), to?.id ?? isLarge.get(path)];
    if (before === id && !held.has(path)) return [];
    // A file that git has only begun or ceased to ignore has not changed.
    if ((!before && wasLeftOut(path)) || (!id && isNowLeftOut(path))) return [];
    const kind = kindOf(before !== undefined, id !== undefined);
    return [{ path, kind, id, before: { snapshot: snapshot.id, id: from?.id } }];
  });
  // Of files that were too many for either snapshot, only their times tell.
  const wasSkipped = isLeftOut({ outside: then.skipped });
  const timed = [...now.unsaved, ...[...paths].filter(wasSkipped)].flatMap((path): Change[] => {
    const info = lstatOf(`${store.root}/${path}`);
    if (!info || Math.max(Number(info.ctime), Number(info.mtime)) < watch.since) return [];
    const before = { snapshot: snapshot.id, id: held.get(path)?.from?.id };
    const kind = kindOf(before.id !== undefined || wasSkipped(path), true);
    return [{ path, kind, id: stampOf(`${store.root}/${path}`), before }];
  });
  // No snapshot looks into a submodule.
  const isNested = isLeftOut({ outside: now.notes.nested });
  const named = namedChanges(watch, store.root).filter(({ path }) => isNested(path));
  return [...new Map([...named, ...timed, ...changes].map((c) => [c.path, c])).values()];
}

function namedChanges({ named }: Watch, root: string): Change[] {
  return named.flatMap(([path, before]) => {
    const id = stampOf(`${root}/${path}`);
    return id === before
      ? []
      : [{ path, kind: kindOf(before !== "", id !== ""), id: id || undefined }];
  });
}

function kindOf(existed: boolean, exists: boolean): Change["kind"] {
  return !exists ? "deleted" : existed ? "modified" : "added";
}

// After a file tool's call, nothing of the agent's is at work on a file that no call named.
function isUsersOwn({ lastEditAt, named, isCutShort }: Watch, root: string, path: string): boolean {
  if (!isCutShort || !lastEditAt || named.some(([name]) => name === path)) return false;
  return (lstatOf(`${root}/${path}`)?.mtime?.getTime() ?? 0) > lastEditAt;
}
