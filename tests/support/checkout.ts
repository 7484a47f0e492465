import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { cachedFolder } from "./cache.ts";
import { mustRun } from "./process.ts";

export const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url)).replace(/\/$/, "");

/** Deno's real cache, for scratch runs that need npm packages. */
export const DENO_DIR: string = JSON.parse(
  await mustRun([Deno.execPath(), "info", "--json", "--no-config"]),
).denoDir;

export function fixture(name: string) {
  return Deno.readTextFileSync(`${CHECKOUT}/tests/fixtures/${name}`);
}

export function filesBelow(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => `${entry.parentPath}/${entry.name}`.slice(folder.length + 1))
    .sort();
}

/** A folder of links to the system's programs, less Deno, which a test must be able to hide. */
export const SYSTEM_PATH = await (() => {
  const programs = new Map(
    ["/bin", "/usr/bin"].filter(existsSync).flatMap((folder) =>
      readdirSync(folder).map((name) => [name, `${folder}/${name}`])
    ),
  );
  programs.delete("deno");
  return cachedFolder("path", [...programs.values()].join(), (folder) => {
    for (const [name, path] of programs) Deno.symlinkSync(path, `${folder}/${name}`);
  });
})();

/** A folder in which the current source has been installed. Tests copy it, which is faster. */
export function installedTemplate(flags: string[] = []) {
  const sources = ["hooks", "lib"].flatMap((folder) =>
    filesBelow(`${CHECKOUT}/${folder}`).map((name) => `${folder}/${name}`)
  );
  const key = [...sources, "install.ts", "deno.json"]
    .map((name) => name + Deno.readTextFileSync(`${CHECKOUT}/${name}`));
  return cachedFolder("kit", [Deno.version.deno, ...flags, ...key].join("\0"), async (folder) => {
    Deno.mkdirSync(`${folder}/.git`);
    const env = { ...Deno.env.toObject(), HOME: `${folder}/.git`, DENO_DIR };
    const install = [Deno.execPath(), "run", "-A", `${CHECKOUT}/install.ts`, ...flags];
    await mustRun(install, { cwd: folder, env });
    for (const name of [".git", ".hooktalk"]) {
      Deno.removeSync(`${folder}/${name}`, { recursive: true });
    }
  });
}
