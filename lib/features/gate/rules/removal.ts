import { basename, dirname, isWithin, resolvePath } from "../../../base/system/paths.ts";
import { RM_OPTIONS } from "../../../shell/programs/accesses.ts";
import { parseOptions } from "../../../shell/programs/options.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { isFloating, matchesName, pathFrom } from "../../../shell/value.ts";
import { type Finding, showPath, type Surroundings } from "./finding.ts";

const INSTEAD = "Remove only named paths inside the project, or have the user run the command.";
const ALL_NAMES = /^(\ufdd5?\ufdd4+|\ufdd4\.\ufdd4)$/;

/** Objects to an `rm -r` or `rimraf` of what cannot be made again. */
export function checkRemoval({ name, args, cwd }: Run, surroundings: Surroundings): Finding[] {
  const { operands, has } = parseOptions(args, RM_OPTIONS);
  if (name === "rm" && !has("r")) return [];
  let doubtful: Finding[] = [];
  for (const operand of new Set(operands)) {
    if (operand === "") continue;
    const path = followLinks(pathFrom(cwd, operand), operand, surroundings);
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

/** Whether a path, which may be a glob, is `target` or one of the folders above it. */
export function covers(path: string, target: string): boolean {
  const names = target.split("/");
  return path === "/" ||
    path.split("/", names.length + 1).every((pattern, at) =>
      at < names.length && matchesName(pattern, names[at])
    );
}

// `rm` removes a link itself, but goes through one that is followed by a slash.
function followLinks(path: string, operand: string, { disk }: Surroundings): string {
  if (isFloating(path)) return path;
  if (/(^|\/)\.{0,2}$/.test(operand)) return disk.real(path);
  return resolvePath(disk.real(dirname(path)), basename(path) || ".");
}

function lossOf(path: string, { places, disk }: Surroundings): string | undefined {
  // Removing all that is in a folder counts as removing the folder.
  const names = path.split("/");
  while (ALL_NAMES.test(names.at(-1)!)) names.pop();
  const folder = names.join("/") || "/";
  const isHistory = matchesName(basename(folder), ".git") ||
    /\/\.git\/(objects|refs)(\/|$)/.test(path);
  if (isFloating(path)) return isHistory ? "which holds a repository's history" : undefined;
  const [root, kitRoot] = [disk.real(places.root), disk.real(places.kitRoot)];
  const home = places.home && disk.real(places.home);
  const takes = (target: string) => covers(path, target) || folder === target;
  if (folder === "/") return "which is the whole file system";
  if (home && takes(home)) return "which takes the home folder with it";
  if (takes(root)) return "which takes the whole project with it";
  if (isWithin(root, path)) return isHistory ? "which holds the repository's history" : undefined;
  const isKept = (temp: string) =>
    [home, kitRoot].some((kept) =>
      kept &&
      (covers(path, kept) || isWithin(kept, path) && !(temp !== kept && isWithin(kept, temp)))
    );
  const isTemporary = places.temps.map((temp) => disk.real(temp))
    .some((temp) => path !== temp && isWithin(temp, path) && !isKept(temp));
  return isTemporary ? undefined : "which is outside the project";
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
