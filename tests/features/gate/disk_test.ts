// Projects that are on disk. They lie below the temp folder, and so does their home.

import { assert } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { assertVerdicts, casesIn, decisionOn, placesAt } from "./support.ts";

const placesIn = (repo: Repo) => ({
  ...placesAt(repo.root, repo.home),
  temps: [`${repo.base}/..`, "/tmp"],
});

Deno.test("the cases hold for a real project and home below the temp folder", async () => {
  using repo = await Repo.empty({ name: "home/project" });
  repo.write("src/cli.ts", "");
  const wrong = [];
  for (const { command, expect } of casesIn("cases")) {
    const { verdict } = await decisionOn(
      command.replaceAll("/home/dev", repo.home),
      {},
      placesIn(repo),
    );
    if (verdict !== expect) wrong.push(command);
  }
  assert.deepEqual(wrong, []);
});

Deno.test("removal below the temp folder passes, unless it touches home or the project", async () => {
  using repo = await Repo.empty({ git: false });
  await assertVerdicts(
    {
      allow: [
        `rm -rf ${repo.base}/scratch`,
        "rm -rf dist",
        'd=$(mktemp -d); rm -rf "$d"',
        "rm -rf /tmp/other-*",
      ],
      deny: [
        "rm -rf ..",
        "rm -rf ../*",
        "rm -rf ../proj*",
        "rm -rf .",
        "rm -rf .git",
        "rm -rf ~",
        "rm -rf ~/notes",
      ],
    },
    {},
    placesIn(repo),
  );
});

Deno.test("links are followed where the program would follow them", async () => {
  using repo = await Repo.empty({ git: false });
  repo.write(".env", "A=1");
  repo.write(".claude/settings.json", "{}");
  const links = {
    out: repo.home,
    self: ".",
    "notes.txt": ".env",
    "s.json": ".claude/settings.json",
  };
  for (const [name, target] of Object.entries(links)) Deno.symlinkSync(target, repo.path(name));
  await assertVerdicts(
    {
      allow: ["rm -rf out", "rm -rf self/dist"],
      ask: ["echo >s.json"],
      deny: [
        "rm -rf out/",
        "rm -rf out/*",
        "cd out && rm -rf notes",
        "rm -rf self/*",
        "cat notes.txt",
      ],
    },
    {},
    placesIn(repo),
  );

  Deno.symlinkSync(repo.root, `${repo.base}/alias`);
  await assertVerdicts(
    { allow: ["rm -rf dist", `rm -rf ${repo.root}/dist`], deny: [`rm -rf ${repo.root}`] },
    {},
    placesAt(`${repo.base}/alias`, repo.home),
  );
});

Deno.test("the disk says what is a folder, a private key or a match of a glob", async () => {
  using repo = await Repo.empty({ git: false });
  const files = {
    "bin/deploy": "",
    "v1.2/a": "",
    ".env/bin/activate": "",
    "web/.env.example": "",
    "api/prod.env": "",
    "tls/server.pem": "-----BEGIN CERTIFICATE-----",
    "keys/cert.pem": `-----BEGIN ${"PRIVATE"} KEY-----`,
    "template/settings.json": "",
  };
  for (const [name, text] of Object.entries(files)) repo.write(name, text);
  await assertVerdicts(
    {
      allow: [
        "git checkout bin",
        "grep -r x .env",
        "cat web/.env*",
        "cat tls/*.pem",
        "cp -r template/. .",
      ],
      ask: [
        "git checkout -- bin/deploy",
        "git checkout keys/cert.pem",
        "cp -r template/. .claude",
        "cp template/* .claude/",
      ],
      deny: [
        "git checkout -- bin",
        "git restore v1.2",
        "cat keys/cert.pem",
        "head api/*",
        "cat */*.pem",
      ],
    },
    {},
    placesIn(repo),
  );
});

Deno.test("in a linked worktree, the project is that worktree", async () => {
  using repo = await Repo.installed();
  repo.configure({ gate: { rules: [{ write: "src/generated/**" }] } });
  await repo.commit();
  for (const folder of ["../linked", ".claude/worktrees/nested"]) {
    await repo.git("worktree", "add", "-q", "--detach", folder);
    const session = new Session(repo);
    session.cwd = repo.path(folder);
    const verdicts = {
      "rm -rf dist": undefined,
      "rm -rf .": "deny",
      [`rm -rf ${repo.root}/src`]: "deny",
      "touch src/generated/a.ts": "deny",
      "echo >.claude/settings.json": "ask",
      [`echo >${repo.root}/.claude/hooktalk.jsonc`]: "ask",
    };
    for (const [command, verdict] of Object.entries(verdicts)) {
      assert.equal((await session.bash(command)).verdict, verdict, `${command} in ${folder}`);
    }
  }
});
