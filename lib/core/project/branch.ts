import { readText, statOf } from "../../base/system/files.ts";
import { resolvePath } from "../../base/system/paths.ts";

/** The git folder of a checkout, which for a linked worktree lies in the main checkout. */
export function gitFolderOf(root: string): string {
  const path = resolvePath(root, ".git");
  const link = statOf(path)?.isFile && /^gitdir: (.+)$/m.exec(readText(path) ?? "");
  return link ? resolvePath(root, link[1]) : path;
}

/** The git folder that a checkout shares with its other worktrees. */
export function commonGitFolderOf(root: string): string {
  const own = gitFolderOf(root);
  return resolvePath(own, readText(`${own}/commondir`)?.trim());
}

/** The branch that is checked out, read without running git. Undefined if there is none. */
export function currentBranch(root: string): string | undefined {
  const branch = /^ref: refs\/heads\/(.+)$/m.exec(readText(`${gitFolderOf(root)}/HEAD`) ?? "")?.[1];
  // A repo that keeps its refs in a reftable leaves this placeholder in HEAD.
  return branch === ".invalid" ? undefined : branch;
}
