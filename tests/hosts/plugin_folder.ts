import { cpSync } from "node:fs";
import { cachedFolder } from "../support/cache.ts";
import { installedTemplate } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";

/** Puts the plugin into an awkwardly named folder beside a repo, and returns that folder. */
export async function addPlugin(repo: Repo) {
  const built = await cachedFolder("plugin-home", await installedTemplate(), async (folder) => {
    using scratch = await Repo.empty();
    // Under npx, the plugin names a copy of Deno in the home folder, which must last as long.
    const { code, stdout, stderr } = await scratch.install(["--plugin", `${folder}/plugin`], {
      env: { HOME: folder },
    });
    if (code !== 0) throw new Error(stdout + stderr);
  });
  const folder = `${repo.base}/my plugin,'$x`;
  cpSync(`${built}/plugin`, folder, { recursive: true });
  return folder;
}
