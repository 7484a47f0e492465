// Allow once, through the installed entry and command line.

import { MINUTE } from "../../../lib/base/text/duration.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

const codeIn = ({ reason }: { reason?: string }) => / allow ([\da-f]{8})$/m.exec(reason!)![1];

Deno.test("a grant lets exactly that call through, once, and is logged", async () => {
  using repo = await Repo.installed();
  repo.write("web/a.txt", "");
  const session = new Session(repo);
  const command = "TOKEN=hunter2hunter2 git reset --hard";
  const code = codeIn(await session.bash(command));
  includes((await repo.cli("allow")).stdout, `${code}  `);
  includes((await repo.cli("allow", `${code.toUpperCase()}.`)).stdout, "git reset --hard");
  assert.equal(JSON.parse((await repo.cli("allow", "--json")).stdout)[0].allowed, true);

  assert.equal((await session.bash(`${command} HEAD~1`)).verdict, "deny");
  const elsewhere = Object.assign(new Session(repo), { cwd: repo.path("web") });
  assert.equal((await elsewhere.bash(command)).verdict, "deny");
  const answers = await Promise.all(
    [1, 2, 3].map((attempt) =>
      session.fire("PreToolUse", { tool_input: { command, description: `Try ${attempt}` } })
    ),
  );
  assert.deepEqual(answers.map(({ verdict }) => verdict).sort(), ["deny", "deny", undefined]);

  const steps = (await repo.log("grant")).map((record) => `${record.step} ${record.code}`);
  assert.deepEqual(steps, [`given ${code}`, `used ${code}`]);
  excludes(Object.values(repo.snapshot(".hooktalk/grants")).join(), "hunter2");
});

Deno.test("an ask of a file tool can be allowed, for that text and ten minutes", async () => {
  using repo = await Repo.installed();
  const write = (content: string) =>
    new Session(repo).fire("PreToolUse.Write", {
      tool_input: { file_path: repo.path(".claude/hooks/mine.ts"), content },
    });
  const code = codeIn(await write("a"));
  await repo.cli("allow", code);
  assert.equal((await write("b")).verdict, "ask");
  assert.equal((await write("a")).verdict, undefined);
  await repo.cli("allow", code);
  repo.advanceClock(11 * MINUTE);
  assert.equal((await write("a")).verdict, "ask");
});

Deno.test("the agent cannot allow a call, whatever the config, and gets no code for trying", async () => {
  using repo = await Repo.installed();
  repo.configure({ gate: { builtin: { "self-protection": "off" } } });
  const answer = await new Session(repo).bash(".claude/hooks/hooktalk/cli.mjs allow 1a2b3c4d");
  assert.equal(answer.verdict, "deny");
  excludes(answer.reason, "by running");
});

Deno.test("a locked gate gives no code and honours no grant", async () => {
  using repo = await Repo.installed();
  const code = codeIn(await new Session(repo).bash("sudo ls"));
  await repo.cli("allow", code);
  repo.configure({ gate: { locked: true } });
  const answer = await new Session(repo).bash("sudo ls");
  assert.equal(answer.verdict, "deny");
  excludes(answer.reason, code);
  const refusal = await repo.cli("allow", code);
  assert.equal(refusal.code, 1);
  includes(refusal.stderr, "gate.locked");
});

Deno.test("a wrong code or a damaged store gets a clear message, and the deny stands", async () => {
  using repo = await Repo.installed();
  includes((await repo.cli("allow")).stdout, "no call");
  const code = codeIn(await new Session(repo).bash("sudo ls"));
  for (const kind of ["stop", "grant"]) repo.write(`.hooktalk/grants/${code}.${kind}`, "{");
  for (const typed of [code, "../x"]) {
    const { code, stderr } = await repo.cli("allow", typed);
    assert.equal(code, 1);
    includes(stderr, "List the codes");
  }
  assert.equal(codeIn(await new Session(repo).bash("sudo ls")), code);
  repo.remove(".hooktalk/grants");
  repo.write(".hooktalk/grants", "");
  const answer = await new Session(repo).bash("sudo ls");
  assert.equal(answer.verdict, "deny");
  excludes(answer.reason, code);
});
