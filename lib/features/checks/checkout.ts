import { realPathOf, statOf } from "../../base/system/files.ts";
import { findUp, isWithin, resolvePath, shortenPath } from "../../base/system/paths.ts";
import { commonGitFolderOf } from "../../core/project/branch.ts";
import type { Project } from "../../core/project/project.ts";

/**
 * The project's root in the checkout that holds `folder`: its own, or that of a linked worktree.
 * Undefined in any other repository, which the project's checks do not concern.
 */
export function rootAround({ kitRoot }: Project, folder: string): string | undefined {
  if (folder === kitRoot) return kitRoot;
  const [top, ownTop] = [folder, kitRoot].map((start) =>
    findUp(start, (parent) => statOf(`${parent}/.git`) !== undefined)
  );
  if (!top || !ownTop) return undefined;
  const [store, ownStore] = [top, ownTop].map((checkout) =>
    realPathOf(commonGitFolderOf(checkout))
  );
  return store === ownStore ? resolvePath(top, shortenPath(ownTop, kitRoot)) : undefined;
}

/** The folder that the checks of an agent's work run in. */
export function workingRoot(project: Project): string {
  return rootAround(project, project.root) ?? project.kitRoot;
}

/** Those of some absolute paths that lie below `root`, relative to it. */
export function below(root: string, paths: string[]): string[] {
  return paths.flatMap((path) => {
    if (isWithin(root, path)) return shortenPath(root, path);
    // The host and the kit may have come to the same folder through different links.
    const [realRoot, real] = [realPathOf(root), realPathOf(path)];
    return realRoot && real && isWithin(realRoot, real) ? shortenPath(realRoot, real) : [];
  });
}
