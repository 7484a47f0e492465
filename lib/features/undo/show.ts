import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { inStore } from "../../core/changes/store/git.ts";
import type { Snapshot } from "../../core/changes/store/snapshots.ts";
import type { Store } from "../../core/changes/store/store.ts";
import { literalGlob } from "../../core/changes/store/survey.ts";
import type { Places } from "../../core/project/places.ts";
import { secretAt } from "../../core/project/secret_files.ts";
import type { Plan } from "./plan.ts";

const PATHS_AT_ONCE = 200;

/**
 * What has changed since a snapshot, as a diff with secrets masked. Files that hold secrets, or
 * that git ignores, are `withheld`: the agent may ask for this too.
 */
export async function patchOf(
  store: Store,
  snapshot: Snapshot,
  plan: Plan,
  places: Places,
): Promise<{ patch: string; withheld: string[] }> {
  const paths = [...plan.write.map(({ path }) => path), ...plan.blocked, ...plan.remove].sort();
  const { shown = [], withheld = [] } = Object.groupBy(
    paths.filter((path) => !path.endsWith("/")),
    (path) =>
      plan.isPrivate(path) || secretAt(`${store.root}/${path}`, places) ? "withheld" : "shown",
  );
  const diff = ["diff-tree", "-r", "-p", "--no-renames"];
  let patch = "";
  for (let at = 0; at < shown.length; at += PATHS_AT_ONCE) {
    // A plain name would also match what lies below it, where a file has taken a folder's place.
    const specs = shown.slice(at, at + PATHS_AT_ONCE).map((path) => `:(glob)${literalGlob(path)}`);
    const args = [...diff, snapshot.tree, plan.now.tree, "--", ...specs];
    patch += (await inStore(store, args, { borrow: true })).stdout;
  }
  return { patch: maskSecrets(patch), withheld };
}
