import { homeFolder } from "../base/system/env.ts";
import { UserError } from "../base/system/errors.ts";
import { realPathOf, statOf } from "../base/system/files.ts";
import { findUp, resolvePath } from "../base/system/paths.ts";
import { DATA_FOLDER, SCRIPTS_FOLDER } from "../core/project/layout.ts";
import { mainCheckoutOf, type Project } from "../core/project/project.ts";

/** The repo to install into: the checkout around `cwd`, or without git the nearest project folder. */
export function repoAround(cwd: string): Project {
  const home = realPathOf(homeFolder() ?? "");
  // The `.claude` folder and any git repo of a home folder are the user's own, not a project's.
  const nearestWith = (...names: string[]) =>
    findUp(cwd, (folder) => folder !== home && names.some((name) => statOf(`${folder}/${name}`)));
  const root = nearestWith(".git", SCRIPTS_FOLDER) ?? nearestWith(".claude") ?? resolvePath(cwd);
  if (root === home) {
    throw new UserError(
      "This is your home folder, whose settings apply to every project. Run this inside a repo.",
    );
  }
  return { root, kitRoot: root, dataFolder: resolvePath(mainCheckoutOf(root), DATA_FOLDER) };
}
