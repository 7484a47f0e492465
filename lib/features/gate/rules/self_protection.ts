import { dirname } from "../../../base/system/paths.ts";
import { CONFIG_FILE, DATA_FOLDER } from "../../../core/project/layout.ts";
import type { Places } from "../../../core/project/places.ts";
import type { Disk } from "../../../shell/disk.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { isFloating } from "../../../shell/value.ts";
import { type Finding, showPath, type Surroundings } from "./finding.ts";
import { covers } from "./removal.ts";

// Each counts in the project, in the kit's own checkout and at home.
const GUARDED = [
  CONFIG_FILE,
  `${DATA_FOLDER}/deno-path`,
  ".claude/hooks",
  ".claude/settings.json",
  ".claude/settings.local.json",
  ".codex/hooks.json",
  ".codex/config.toml",
  ".gemini/settings.json",
  ".github/hooks",
  ".copilot/hooks",
];
const INSTEAD = "Say what you want to change and why, and go on only if the user agrees.";

/** Objects to changing the hooks or their settings. With `tree`, all below the path changes. */
export function checkSelfProtection(
  given: string,
  tree: boolean,
  surroundings: Surroundings,
): Finding | undefined {
  const { places } = surroundings;
  // Some file systems ignore case, and an unknown folder may well be the project.
  const path = (isFloating(given) ? given.replace(/^[^/]*(?=\/\.)/, () => places.root) : given)
    .toLowerCase();
  // All that is guarded lies in a hidden folder, or above one.
  if (
    !path.includes("/.") &&
    !(tree && [places.root, places.kitRoot].some((root) => covers(given, root)))
  ) return undefined;
  const names = path.split("/");
  const isHit = guardedPaths(places, surroundings.disk).some((target) => {
    const depth = target.split("/").length;
    return (tree || names.length >= depth) && covers(names.slice(0, depth).join("/"), target);
  });
  if (!isHit) return undefined;
  return {
    rule: "self-protection",
    problem: `changes ${showPath(given, places)}, which the hooks depend on. ${INSTEAD}`,
  };
}

const guardedBy = new WeakMap<Places, string[]>();

function guardedPaths(places: Places, disk: Disk): string[] {
  if (!guardedBy.has(places)) {
    const { root, kitRoot, dataFolder, home = root } = places;
    const bases = [root, kitRoot, dirname(dataFolder), home].flatMap((
      base,
    ) => [base, disk.real(base)]);
    guardedBy.set(
      places,
      [...new Set(bases)].flatMap((base) => GUARDED.map((name) => `${base}/${name}`.toLowerCase())),
    );
  }
  return guardedBy.get(places)!;
}

/** Objects to running the kit's uninstaller. */
export function checkUninstall({ name, args }: Run): Finding | undefined {
  if (name !== "deno" || !args.includes("--uninstall") || args.includes("--dry-run")) {
    return undefined;
  }
  if (!args.some((arg) => arg.endsWith("install.ts"))) return undefined;
  return { rule: "self-protection", problem: `removes the hooks. ${INSTEAD}` };
}
