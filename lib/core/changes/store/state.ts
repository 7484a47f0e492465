import { writeAtomic } from "../../../base/system/files.ts";
import type { CheckoutState } from "../../turn/record.ts";
import { headOf } from "./capture.ts";
import { keepGitState } from "./git_state.ts";
import type { Capture } from "./snapshots.ts";
import { END_STATE, type Store } from "./store.ts";

/** Git's side of a checkout's state, as far as git can tell. */
export type GitSide = Pick<CheckoutState, "head" | "git">;

/** Waits for a capture, and meanwhile stores git's side. The caller holds the store. */
export async function withGitSide<T>(store: Store, capturing: Promise<T>): Promise<[T, GitSide]> {
  // Neither may go on once the caller has let go of the store.
  const side = gitSideOf(store);
  return [await capturing.finally(() => side), await side];
}

/** Stores git's side. The caller holds the store. */
export async function gitSideOf(store: Store): Promise<GitSide> {
  let head: string | undefined;
  try {
    head = await headOf(store);
    return { head, git: await keepGitState(store, head) };
  } catch {
    return { head };
  }
}

/** The checkout's state, given a capture of its files. The caller holds the store. */
export async function stateOf(store: Store, { tree }: Capture): Promise<CheckoutState> {
  return { tree, ...await gitSideOf(store) };
}

/** The state at the end of a turn. No snapshot is taken then, so this keeps it from pruning. */
export function keepEndState(store: Store, files: Capture, side: GitSide): CheckoutState {
  writeAtomic(`${store.folder}/${END_STATE}${files.tree}`, JSON.stringify(files.notes), 0o600);
  return { tree: files.tree, ...side };
}
