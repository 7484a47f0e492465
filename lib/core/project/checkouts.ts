import { listFolder, readText, realPathOf } from "../../base/system/files.ts";
import { dirname, resolvePath } from "../../base/system/paths.ts";
import { commonGitFolderOf } from "./git_folders.ts";
import { mainCheckoutOf, type Project } from "./project.ts";

/** Every folder whose sessions belong to the project: the main checkout and its worktrees. */
export function checkoutsOf(project: Project): string[] {
  const main = mainCheckoutOf(project.kitRoot);
  const list = `${commonGitFolderOf(project.kitRoot)}/worktrees`;
  const worktrees = listFolder(list).flatMap(({ name }) => {
    const folder = `${list}/${name}`;
    const link = readText(`${folder}/gitdir`)?.trim();
    return link ? [dirname(resolvePath(folder, link))] : [];
  });
  const folders = [main, project.kitRoot, ...worktrees];
  return [...new Set(folders.flatMap((folder) => [folder, realPathOf(folder) ?? folder]))];
}
