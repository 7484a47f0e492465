import { locateProject, type Project } from "../project/project.ts";
import { isWithin } from "../system/paths.ts";
import { checkoutsOf } from "../project/checkouts.ts";

/** The project that a command works on: the one that holds this CLI, wherever it is run from. */
export function currentProject(): Project {
  const project = locateProject(Deno.cwd());
  const isInside = checkoutsOf(project).some((checkout) => isWithin(checkout, project.root));
  return isInside ? project : locateProject(project.kitRoot);
}
