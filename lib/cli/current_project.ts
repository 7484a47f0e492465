import { isWithin } from "../base/system/paths.ts";
import { checkoutsOf } from "../core/project/checkouts.ts";
import { locateProject, type Project } from "../core/project/project.ts";

/** The project that a command works on: the one that holds this CLI, wherever it is run from. */
export function currentProject(): Project {
  const project = locateProject(Deno.cwd());
  const isInside = checkoutsOf(project).some((checkout) => isWithin(checkout, project.root));
  return isInside ? project : locateProject(project.kitRoot);
}
