import { basename, dirname, isWithin, resolvePath } from "../../../base/system/paths.ts";
import { projectRootOf } from "../../../core/project/project.ts";
import { BUILD_OUTPUTS, REBUILDABLE_FOLDERS } from "../../../core/project/rebuildable.ts";
import { parseOptions, RM_OPTIONS } from "../../../shell/programs/options.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { isFloating, isKnown, matchesName, pathFrom } from "../../../shell/value.ts";
import { type Finding, nearestFolder, showPath, type Surroundings } from "./finding.ts";
import { covers } from "./path_pattern.ts";

const INSTEAD = "Remove only named paths inside the project, or have the user run the command.";
const CACHE = /\/(\.cache|Library\/Caches)\/\w/;
const ALL_NAMES = /^(\ufdd5?\ufdd4+|\ufdd4\.\ufdd4)$/;

/** The programs that remove whole folders. */
export const REMOVERS = ["rm", "rimraf"];

/** The files in which git keeps history and the way back to it. */
export const GIT_MEMORY = /\/\.git\/(logs|objects|refs|packed-refs)(\/(?!.*\.lock$)|$)/;

/** Objects to an `rm -r` or `rimraf` of what cannot be made again. */
export function checkRemoval(run: Run, surroundings: Surroundings): Finding[] {
  const { name, args, cwd } = run;
  const { operands, has } = parseOptions(args, RM_OPTIONS);
  if (name === "rm" && !has("r")) return [];
  let doubtful: Finding[] = [];
  for (const operand of new Set(operands)) {
    if (operand === "") continue;
    const named = pathFrom(cwd, operand);
    if (run.via && (!isKnown(named) || CACHE.test(named))) continue;
    if (run.remote) {
      const loss = remoteLossOf(named, surroundings);
      if (!loss) continue;
      return [{ rule: "destructive", problem: `removes ${loss}. Have the user run the command.` }];
    }
    const path = followLinks(named, operand, surroundings);
    const loss = lossOf(path, surroundings);
    const doubt = loss ? undefined : doubtOf(path, surroundings);
    if (loss) {
      return [{
        rule: "destructive",
        problem: `removes ${showPath(path, surroundings.places)}, ${loss}. ${INSTEAD}`,
      }];
    }
    if (doubt) doubtful = [{ rule: "destructive", problem: doubt, asks: true }];
  }
  return doubtful;
}

// `rm` removes a link itself, but goes through one that is followed by a slash.
function followLinks(path: string, operand: string, { disk }: Surroundings): string {
  if (isFloating(path)) return path;
  if (/(^|\/)\.{0,2}$/.test(operand)) return disk.real(path);
  return resolvePath(disk.real(dirname(path)), basename(path) || ".");
}

// Removing all that is in a folder counts as removing the folder.
function folderEmptiedBy(path: string): string {
  const names = path.split("/");
  while (ALL_NAMES.test(names.at(-1)!)) names.pop();
  return names.join("/") || "/";
}

function remoteLossOf(path: string, { places }: Surroundings): string | undefined {
  const folder = folderEmptiedBy(path);
  if (folder === "/") return "the whole file system there";
  const isHome = folder === places.home || /^\/(root|(home|Users)(\/[^/]+)?)$/.test(folder);
  return isHome ? "a home folder there" : undefined;
}

function lossOf(path: string, surroundings: Surroundings): string | undefined {
  const { places, disk } = surroundings;
  const folder = folderEmptiedBy(path);
  const isHistory = matchesName(basename(folder), ".git") ||
    /\/\.git\/(objects|refs)(\/|$)/.test(path);
  if (isFloating(path)) return isHistory ? "which holds a repository's history" : undefined;
  const root = disk.real(places.root);
  const home = places.home && disk.real(places.home);
  const takes = (target: string) => covers(path, target) || folder === target;
  if (folder === "/") return "which is the whole file system";
  if (home && takes(home)) return "which takes the home folder with it";
  if (takes(root)) return "which takes the whole project with it";
  if (isWithin(root, path) || isWithin(disk.real(projectRootOf(places)), path)) {
    return isHistory ? "which holds the repository's history" : undefined;
  }
  return isTemporary(path, surroundings) || isRebuilt(path, surroundings)
    ? undefined
    : "which is outside the project";
}

/** The checkout that a call works in. From a folder that lies in none, it is the project. */
export function workspaceOf({ places: { root, kitRoot }, disk }: Surroundings): string {
  return root === kitRoot || disk.stat(`${root}/.git`) ? root : kitRoot;
}

/** Whether a path lies in a temp folder, and not in a home or a project that lies there too. */
export function isTemporary(path: string, { places, disk }: Surroundings): boolean {
  const [home, kitRoot] = [places.home && disk.real(places.home), disk.real(places.kitRoot)];
  const isKept = (temp: string) =>
    [home, kitRoot].some((kept) =>
      kept &&
      (covers(path, kept) || isWithin(kept, path) && !(temp !== kept && isWithin(kept, temp)))
    );
  return places.temps.map((temp) => disk.real(temp))
    .some((temp) => path !== temp && isWithin(temp, path) && !isKept(temp));
}

/** Whether a tool makes a path again. Only in a checkout: ~/.nvm holds what the user installed. */
export function isRebuilt(path: string, { places, disk }: Surroundings): boolean {
  const folder = nearestFolder(path, (folder) => {
    const name = basename(folder);
    return REBUILDABLE_FOLDERS.includes(name) ||
      Object.hasOwn(BUILD_OUTPUTS, name) &&
        BUILD_OUTPUTS[name].some((marker) => disk.stat(`${dirname(folder)}/${marker}`));
  });
  if (!folder || disk.stat(`${folder}/.git`)) return false;
  const beside = dirname(disk.real(projectRootOf(places)));
  const home = places.home && disk.real(places.home);
  const checkout = nearestFolder(
    dirname(folder),
    (above) => dirname(above) === beside && beside !== "/" || Boolean(disk.stat(`${above}/.git`)),
  );
  return checkout !== undefined && checkout !== home && basename(checkout)[0] !== ".";
}

function doubtOf(path: string, { places, disk }: Surroundings): string | undefined {
  const root = disk.real(places.root);
  if (isWithin(`${root}/.git`, path) && !path.endsWith(".lock")) {
    return "removes part of .git. Use a git command for it, or go on if the user agrees.";
  }
  // An unknown part matters if, were it empty, nothing would be left to narrow the path.
  const rest = isFloating(path) ? path : isWithin(root, path) ? path.slice(root.length) : "";
  if (!/^[\ufdd0-\ufdd2\ufdd4/]+$/.test(rest)) return undefined;
  return "removes a path that the gate cannot know. Write the path out, or set the variable in the same command.";
}
