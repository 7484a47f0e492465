// What makes an entry start quickly. The benchmark measures how quickly.

import { DatabaseSync } from "node:sqlite";
import { assert, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { Session } from "../support/session.ts";

Deno.test("a hook that is all synchronous still gets its compiled code cached", async () => {
  using repo = await Repo.installed();
  repo.env.DENO_DIR = `${repo.base}/cache`;
  let cached = "";
  for (let runs = 0; runs < 50 && !cached.includes("pre-tool-use.mjs"); runs++) {
    await new Session(repo).bash("ls");
    const cache = new DatabaseSync(`${repo.env.DENO_DIR}/v8_code_cache_v2`);
    cached = JSON.stringify(cache.prepare("select specifier from codecache").all());
    cache.close();
  }
  includes(cached, "pre-tool-use.mjs");
});

Deno.test("builds are ASCII, and a build holds the shell parser only if it needs it", async () => {
  using repo = await Repo.installed();
  const builds = Object.entries(repo.snapshot(".claude/hooks/hooktalk")).filter(([name]) =>
    name.endsWith(".mjs")
  );
  for (const [name, code] of builds) assert.ok(!/[\u0080-\uffff]/.test(code), name);
  const withParser = builds.filter(([, code]) => code.includes("npm:unbash")).map(([name]) => name);
  assert.deepEqual(withParser, ["shared/shell.mjs"]);
});

Deno.test("the launcher's settings for Deno do not reach the user's notifier", async () => {
  using repo = await Repo.installed();
  repo.addProgram("notifier", `env >"${repo.base}/env"`);
  repo.configure({ notify: { command: ["notifier"] } });
  await new Session(repo).fire("Notification");
  assert.doesNotMatch(repo.read("../env"), /DENO_V8_FLAGS|DENO_NO_PACKAGE_JSON/);
});
