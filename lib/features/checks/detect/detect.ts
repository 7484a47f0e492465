import type { Check } from "../config.ts";
import { Folder, type Proposal, STAGES } from "./folder.ts";
import { denoChecks, lintStagedChecks, nodeChecks } from "./javascript.ts";
import { HOOK_RUNNER_CONFIGS, toolChecks } from "./tools.ts";

const RUN_BY_HOOKS = /^(prettier|eslint|biome|ruff|ruff-format|black|mypy|gofmt)$/;

type Found = Proposal & { folder: Folder };

/** Checks for the tools that a repo and its packages already use, in the order to run them in. */
export function detectChecks(root: string): Check[] {
  const found = Folder.packagesOf(root).flatMap(proposalsOf);
  const contains = (outer: Found, inner: Found) =>
    outer.id === inner.id && inner.folder.lineage.indexOf(outer.folder) > 0;
  const kept = found.filter((one) => one.isLocal || !found.some((other) => contains(other, one)))
    .sort((a, b) => STAGES.indexOf(a.stage) - STAGES.indexOf(b.stage));
  const uses = new Map<string, number>();
  return kept.map((one) => {
    const { folder: { name: cwd }, on = "stop", run } = one;
    const name = cwd ? `${one.id}:${cwd}` : one.id;
    const use = uses.set(name, (uses.get(name) ?? 0) + 1).get(name)!;
    const globs = [
      ...one.files?.map((glob) => within(cwd, glob)) ?? (cwd ? [`${cwd}/**`] : []),
      ...kept.filter((other) => contains(one, other)).map(({ folder }) => `!${folder.name}/**`),
    ];
    return {
      id: use > 1 ? `${name}-${use}` : name,
      on,
      ...globs.length > 0 && { files: globs.length > 1 ? globs : globs[0] },
      run,
      ...cwd && { cwd },
    };
  });
}

// What the team's git hooks run is proposed once, as they run it.
function proposalsOf(folder: Folder): Found[] {
  const hooks = folder.lineage.map((above) =>
    above.text(HOOK_RUNNER_CONFIGS).replace(/#.*/g, "") +
    lintStagedChecks(above).map(({ run }) => ` ${run}`).join("")
  ).join("\n");
  const own = [...nodeChecks(folder), ...denoChecks(folder), ...toolChecks(folder)]
    .filter(({ id }) =>
      !RUN_BY_HOOKS.test(id) || !new RegExp(`\\b${id.replace("-", "[- ]")}\\b`).test(hooks)
    );
  return [...lintStagedChecks(folder), ...own].map((proposal) => ({ ...proposal, folder }));
}

function within(folder: string, glob: string): string {
  if (!folder) return glob;
  const [, not, rest] = /^(!?)(?:\.?\/)?(.*)/s.exec(glob)!;
  return `${not}${folder}/${glob.includes("/") ? "" : "**/"}${rest}`;
}
