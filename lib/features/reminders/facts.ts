// Facts that are slow to find out. They are gathered at pauses, and prompts read the cache.

import { statOf } from "../../base/system/files.ts";
import { hashOf } from "../../base/text/hash.ts";
import { cooldownOf } from "../../core/config/cooldown.ts";
import { currentBranch, gitFolderOf } from "../../core/project/branch.ts";
import { git } from "../../core/project/git.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { readState, reviseState, type StateFile } from "../../core/state/state.ts";

/** What was true of a checkout at `at`. */
export interface Facts {
  at: number;
  disk?: { usedPercent: number; freeBytes: number };
  /** `reflogSize` marks the place after which HEAD's later moves are listed. */
  upstream?: { branch: string; name: string; behind: number; reflogSize: number };
}

function factsFile({ root }: Project): StateFile<Facts> {
  return { name: `checkouts/${hashOf(root)}/facts`, initial: () => ({ at: 0 }) };
}

/** The cached facts of the project's checkout. */
export function readFacts(project: Project): Facts {
  return readState(project, factsFile(project));
}

/** The file that lists the moves of a checkout's HEAD. */
export function reflogOf(root: string): string {
  return `${gitFolderOf(root)}/logs/HEAD`;
}

/** Refreshes the facts: always at SessionStart, and at a Stop past the cooldown. */
export async function gatherFacts(
  event: HookEvent<"SessionStart" | "Stop">,
  project: Project,
): Promise<void> {
  const age = Math.abs(Date.now() - readFacts(project).at);
  if (event.name === "Stop" && age < cooldownOf(project)) return;
  const fresh = {
    at: Date.now(),
    disk: await diskOf(project.root),
    upstream: await upstreamOf(project.root),
  };
  reviseState(project, factsFile(project), (facts) => Object.assign(facts, fresh));
}

async function diskOf(root: string): Promise<Facts["disk"]> {
  const { statfsSync } = await import("node:fs");
  try {
    const { blocks, bfree, bavail, bsize } = statfsSync(root);
    // As df counts: the blocks kept for root are neither used nor free.
    const used = blocks - bfree;
    return blocks > 0
      ? { usedPercent: 100 * used / (used + bavail), freeBytes: bavail * bsize }
      : undefined;
  } catch {
    // Not every file system answers.
    return undefined;
  }
}

async function upstreamOf(root: string): Promise<Facts["upstream"]> {
  const branch = currentBranch(root);
  const name = branch && (await git(root, "rev-parse", "--abbrev-ref", "@{upstream}"))?.trim();
  if (!branch || !name) return undefined;
  const behind = await git(root, "rev-list", "--count", "HEAD..@{upstream}") ?? 0;
  return { branch, name, behind: Number(behind), reflogSize: statOf(reflogOf(root))?.size ?? 0 };
}
