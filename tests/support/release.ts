import { cachedFolder } from "./cache.ts";
import { CHECKOUT } from "./checkout.ts";
import { mustRun } from "./process.ts";

/** The source of an earlier release, from git's history. */
export function releasedKit(commit: string) {
  return cachedFolder("release", commit, async (folder) => {
    await mustRun(["git", "archive", "-o", `${folder}/kit.tar`, commit], { cwd: CHECKOUT });
    await mustRun(["tar", "-xf", "kit.tar"], { cwd: folder });
  });
}
