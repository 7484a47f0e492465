import { cpSync } from "node:fs";
import { cachedFolder } from "../support/cache.ts";
import { installedTemplate } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";

/** Puts the plugin into an awkwardly named folder beside a repo, and returns that folder. */
export async function addPlugin(repo: Repo) {
  const built = await cachedFolder("plugin", await installedTemplate(), async (folder) => {
    using scratch = await Repo.empty();
    const { code, stdout, stderr } = await scratch.install(["--plugin", folder]);
    if (code !== 0) throw new Error(stdout + stderr);
  });
  const folder = `${repo.base}/my plugin,'$x`;
  cpSync(built, folder, { recursive: true });
  return folder;
}
