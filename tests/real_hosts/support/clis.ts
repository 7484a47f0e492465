import { cachedFolder } from "../../support/cache.ts";
import { CHECKOUT } from "../../support/checkout.ts";
import { mustRun } from "../../support/process.ts";

const PINS = `${CHECKOUT}/tests/real_hosts/clis`;

/** The folder of the pinned host CLIs, fetched from npm on first use. */
export async function hostClis() {
  const lock = Deno.readTextFileSync(`${PINS}/package-lock.json`);
  try {
    const folder = await cachedFolder("hosts", lock, async (cwd) => {
      for (const name of ["package.json", "package-lock.json"]) {
        Deno.copyFileSync(`${PINS}/${name}`, `${cwd}/${name}`);
      }
      await mustRun(["npm", "ci", "--ignore-scripts"], { cwd });
      // The one install script that is needed: it puts the native binary in place.
      await mustRun(["node", "install.cjs"], {
        cwd: `${cwd}/node_modules/@anthropic-ai/claude-code`,
      });
    });
    return `${folder}/node_modules/.bin`;
  } catch (cause) {
    throw new Error(
      "Cannot get the pinned host CLIs. These tests need Node, npm and its registry",
      {
        cause,
      },
    );
  }
}
