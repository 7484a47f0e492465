import { cachedFolder } from "./cache.ts";
import { mustRun } from "./process.ts";

/** The `node_modules` that holds these pinned packages, fetched on first use. */
export async function npmPackages(...packages: string[]) {
  const folder = await cachedFolder(
    "npm",
    packages.join(),
    (folder) => mustRun(["npm", "install", "--prefix", folder, "--ignore-scripts", ...packages]),
  );
  return `${folder}/node_modules`;
}

/** Node itself, which a scratch repo's PATH may lack. */
export const NODE = (await mustRun(["node", "-p", "process.execPath"])).trim();
