import { homeFolder } from "../base/system/env.ts";
import { UserError } from "../base/system/errors.ts";
import { realPathOf, statOf } from "../base/system/files.ts";
import { findUp, resolvePath } from "../base/system/paths.ts";
import { SCRIPTS_FOLDER } from "../core/project/layout.ts";
import { dataFolderOf, type Project } from "../core/project/project.ts";

/** The repo to install into: the checkout or the kit around `cwd`, or else `cwd` itself. */
export function repoAround(cwd: string): Project {
  const home = realPathOf(homeFolder() ?? "");
  // A git repo that is the home folder holds the user's own files. And a `.claude` folder further
  // up is no sign of a project: it may be the settings of this or of another home.
  const isProject = (folder: string) =>
    folder !== home && [".git", SCRIPTS_FOLDER].some((name) => statOf(`${folder}/${name}`));
  const root = findUp(cwd, isProject) ?? resolvePath(cwd);
  if (root === home) {
    throw new UserError(
      "This is your home folder, whose settings apply to every project. Run this inside a repo.",
    );
  }
  return { root, kitRoot: root, dataFolder: dataFolderOf(root) };
}
