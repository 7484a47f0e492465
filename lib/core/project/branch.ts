import { readText } from "../../base/system/files.ts";
import { gitFolderOf } from "./git_folders.ts";
import { reftableHead } from "./reftable.ts";

export { commonGitFolderOf, gitFolderOf } from "./git_folders.ts";

/** The branch that is checked out, read without running git. Undefined if there is none. */
export function currentBranch(root: string): string | undefined {
  const folder = gitFolderOf(root);
  const named = /^ref: (.+)$/m.exec(readText(`${folder}/HEAD`) ?? "")?.[1];
  // A repo that keeps its refs in a reftable leaves this placeholder in HEAD.
  const ref = named === "refs/heads/.invalid" ? reftableHead(folder) : named;
  return /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1];
}
