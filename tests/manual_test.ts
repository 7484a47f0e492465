// Runs the examples of the README, and of the pages that have no test of their own.

import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { DAY } from "../lib/base/text/duration.ts";
import { assert, includes } from "./support/assert.ts";
import { CHECKOUT, DENO_DIR, filesBelow } from "./support/checkout.ts";
import { Repo } from "./support/repo.ts";
import { commandsOf, readAnswer, Session } from "./support/session.ts";

const PAGES = ["README.md", ...filesBelow(`${CHECKOUT}/docs`).map((name) => `docs/${name}`)];

function read(page: string) {
  return Deno.readTextFileSync(`${CHECKOUT}/${page}`);
}

function blocksOf(page: string, language: string) {
  return [...read(page).matchAll(/^```(\w*).*\n([^]*?)\n```$/gm)]
    .filter(([, name]) => name === language).map(([, , text]) => text);
}

Deno.test("the README's install, deny, reminder and custom hook are real", async () => {
  using repo = await Repo.empty();
  Deno.symlinkSync(CHECKOUT, repo.path("../hooktalk"));
  // As under npx, Deno is at hand for the installer alone.
  repo.remove(`${repo.bin}/deno`);
  const [, ...install] = blocksOf("README.md", "sh")[0].replace("npx -y ", "").split(" ");
  assert.equal((await repo.deno(install)).code, 0);

  const [denial, reminder] = blocksOf("README.md", "text");
  const session = new Session(repo);
  assert.equal((await session.bash(/For `(.+?)`/.exec(read("README.md"))![1])).reason, denial);
  repo.configure({ reminders: { backup: { marker: "backups/latest" } } });
  repo.write("backups/latest", "");
  repo.age("backups/latest", 3 * DAY);
  await session.prompt();
  includes((await session.stop()).user, reminder);

  const { stdout } = await repo.sh(/`(\S+cli\.mjs new .+?)`/.exec(read("README.md"))![1]);
  assert.equal((await repo.sh(/^ +(.* test -A .*)/m.exec(stdout)![1])).code, 0);
  repo.write(".claude/hooks/custom/no-publish.ts", blocksOf("README.md", "ts")[0]);
  const payload = JSON.stringify(
    session.payload("PreToolUse", { tool_input: { command: "npm publish" } }),
  );
  assert.equal(
    (await session.feed("PreToolUse", payload, commandsOf(repo, "PreToolUse")[1])).verdict,
    "deny",
  );
});

Deno.test("every config in the manual is accepted as it stands", async () => {
  using repo = await Repo.installed();
  repo.write("docs/migrations.md", "Never edit an old migration.");
  const configs = PAGES.filter((page) => !page.includes("simulate")).flatMap((page) =>
    blocksOf(page, "jsonc")
  );
  assert.ok(configs.length >= 5);
  for (const config of configs) {
    repo.write(".claude/hooktalk.jsonc", config);
    assert.equal((await new Session(repo).start()).user, "", config);
  }
});

Deno.test("the page on events runs a script from a checkout", async () => {
  using repo = await Repo.empty();
  const line = blocksOf("docs/events.md", "sh")[0].replace("hooks/", `${CHECKOUT}/hooks/`);
  assert.equal(readAnswer((await repo.sh(line, { env: { DENO_DIR } })).stdout).verdict, "deny");
});

Deno.test("the README lists every page and command, and no link leads nowhere", async () => {
  using repo = await Repo.installed();
  for (const page of PAGES.slice(1)) includes(read("README.md"), `(${page})`);
  for (const [, command] of (await repo.cli("--help")).stdout.matchAll(/^ {2}(\w+)/gm)) {
    includes(read("README.md"), `\`${command}`);
    assert.equal((await repo.cli(command, "--help")).code, 0, command);
  }
  for (const page of PAGES) {
    for (const [, link] of read(page).matchAll(/\]\(([\w/.-]+\.md)/g)) {
      assert.ok(existsSync(`${CHECKOUT}/${dirname(page)}/${link}`), `${page}: ${link}`);
    }
  }
});
