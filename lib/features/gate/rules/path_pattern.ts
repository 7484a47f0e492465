import { isWithin, shortenPath } from "../../../base/system/paths.ts";
import { matchesGlob } from "../../../base/text/glob.ts";
import { asText } from "../../../shell/value.ts";
import type { Surroundings } from "./finding.ts";

/** A path as the globs of the config see it. */
export interface GlobTarget {
  absolute: string;
  /** Relative to the checkout that holds it. */
  inProject?: string;
  /** Relative to the home folder. */
  inHome?: string;
  /** Whether all that lies below it is affected too. */
  tree: boolean;
}

/** Prepares a path for `matchesPath`. */
export function globTarget(
  path: string,
  tree: boolean,
  { places, disk }: Surroundings,
): GlobTarget {
  const absolute = asText(path.slice(0, 1000));
  const below = (...folders: (string | undefined)[]) => {
    const folder = folders.flatMap((folder) => folder ? [folder, disk.real(folder)] : [])
      .find((folder) => isWithin(folder, absolute));
    return folder && shortenPath(folder, absolute);
  };
  return {
    absolute,
    tree,
    inProject: below(places.root, places.kitRoot),
    inHome: below(places.home),
  };
}

/** Whether a glob matches: in the project, at home if it starts with `~/`, or as an absolute path. */
export function matchesPath(
  glob: string,
  { absolute, inProject, inHome, tree }: GlobTarget,
): boolean {
  const matches = (pattern: string, path: string | undefined) =>
    path !== undefined &&
    (matchesGlob(pattern, path) || tree && pattern.replace(/^\.?\//, "").startsWith(`${path}/`));
  if (glob.startsWith("~/")) return matches(glob.slice(1), inHome);
  return matches(glob, inProject) || glob[0] === "/" && matches(glob, absolute.slice(1));
}
