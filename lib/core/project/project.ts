import { envValue } from "../../base/system/env.ts";
import { readText, statOf } from "../../base/system/files.ts";
import { findUp, isWithin, pathOfUrl, resolvePath } from "../../base/system/paths.ts";
import { CONFIG_FILE, DATA_FOLDER, SCRIPTS_FOLDER } from "./layout.ts";

/** Where a hook is working. All paths are absolute. */
export interface Project {
  /** The checkout that the agent works in, which may be a linked worktree. */
  readonly root: string;
  /** The folder that holds the installed scripts and the config. */
  readonly kitRoot: string;
  /** The `.hooktalk` folder. Linked worktrees share that of the main checkout. */
  readonly dataFolder: string;
}

/** Finds the project that holds the folder `cwd`. */
export function locateProject(cwd: string): Project {
  const nearestWith = (name: string) => findUp(cwd, (folder) => has(folder, name));
  const checkout = findUp(cwd, (folder) => has(folder, ".git") || has(folder, SCRIPTS_FOLDER));
  // The plugin's scripts lie outside any project, so its launcher names one.
  const home = rootOfRunningScript() ?? envValue("HOOKTALK_PROJECT");
  const root = checkout ?? nearestWith(CONFIG_FILE) ??
    resolvePath(home && isWithin(home, cwd) ? home : cwd);
  const kitRoot = home ? resolvePath(home) : nearestWith(SCRIPTS_FOLDER) ?? root;
  const dataFolder = resolvePath(scratchFolder() ?? mainCheckoutOf(kitRoot), DATA_FOLDER);
  return { root, kitRoot, dataFolder };
}

/** Where a trial run, such as the installer's, keeps its data so that the real data is untouched. */
export function scratchFolder(): string | undefined {
  return envValue("HOOKTALK_SCRATCH");
}

/** The main checkout of a linked worktree; any other folder is its own. `launch.sh` must agree. */
export function mainCheckoutOf(folder: string): string {
  if (!statOf(`${folder}/.git`)?.isFile) return folder;
  const link = /^gitdir: (.+)\/\.git\/worktrees\/[^/\n]+$/m.exec(readText(`${folder}/.git`) ?? "");
  const main = link && resolvePath(folder, link[1]);
  return main && statOf(main) ? main : folder;
}

function has(folder: string, name: string): boolean {
  return statOf(resolvePath(folder, name)) !== undefined;
}

// An installed script stays with its own repo, wherever the agent has gone since.
function rootOfRunningScript(): string | undefined {
  const at = Deno.mainModule.lastIndexOf("/.claude/hooks/");
  if (at < 0 || !Deno.mainModule.startsWith("file:")) return undefined;
  const root = pathOfUrl(Deno.mainModule.slice(0, at)) || "/";
  return has(root, SCRIPTS_FOLDER) ? root : undefined;
}
