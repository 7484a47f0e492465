import { addPlugin } from "../hosts/plugin_folder.ts";
import { assert, includes, occurrences } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { addEarlierSession } from "../support/session.ts";
import { bash } from "./support/anthropic_model.ts";
import { claudeEnv, runClaude } from "./support/claude.ts";
import { hostClis } from "./support/clis.ts";
import { ATTENDED, NOTE, teamRepo } from "./support/scenarios.ts";

Deno.test("the plugin guards a repo that has no install, from a subfolder and with Deno off PATH", async () => {
  using repo = await Repo.empty({ name: `my repo,x 'é"` });
  const plugin = await addPlugin(repo);
  repo.remove(`${repo.bin}/deno`);
  for (const name of ["sudo", "build"]) repo.addStandIn(name);
  repo.write(".context/CONVENTIONS.md", NOTE);
  repo.write("src/main.ts", "");
  await repo.commit();
  addEarlierSession(repo, "earlier");
  const earlier = `${repo.home}/.claude/projects`;
  for (const [name, text] of Object.entries(repo.snapshot(earlier))) {
    repo.write(
      `${earlier}/${name}`,
      text.replaceAll(repo.root, JSON.stringify(repo.root).slice(1, -1)),
    );
  }

  const { seen } = await runClaude(repo, {
    args: ["--plugin-dir", plugin],
    cwd: "src",
    env: ATTENDED,
    prompts: ["Build the parser"],
    script: [bash("sudo true"), bash("build all")],
  });

  assert.deepEqual([repo.ran(), occurrences(seen[0], NOTE)], [["build all"], 1]);
  const command = /^│ +(.*journal export --all)$/m.exec(seen[0])![1];
  assert.equal((await repo.sh(command, { cwd: repo.home })).code, 0);
  includes(Object.values(repo.snapshot(".hooktalk/journal")).join(), "Build the parser");
  assert.equal(await repo.git("status", "--porcelain"), "");
});

Deno.test("beside a repo's own install, each hook acts once, wherever the host starts", async () => {
  using repo = await teamRepo(["claude"]);
  const args = ["--plugin-dir", await addPlugin(repo)];
  for (const [at, cwd] of [".", "db"].entries()) {
    const { seen, shown } = await runClaude(repo, { args, cwd, script: [bash("sudo true")] });
    assert.deepEqual([repo.ran(), occurrences(seen[0], NOTE), shown], [[], 1, []]);
    assert.equal((await repo.log("gate")).length, at + 1);
  }
});

Deno.test("the plugin can be installed for good with the commands that the installer prints", async () => {
  using repo = await Repo.empty();
  const { stdout } = await repo.install(["--plugin", "../my plugin"]);
  Deno.symlinkSync(`${await hostClis()}/claude`, `${repo.bin}/claude`);
  const commands = stdout.match(/^ +claude plugin .*/gm)!;
  for (const command of ["claude plugin validate '../my plugin'", ...commands]) {
    const { code, stderr } = await repo.sh(command, { env: claudeEnv(repo, "") });
    assert.equal(code, 0, stderr);
  }
  repo.addStandIn("sudo");
  const { toolResults } = await runClaude(repo, { script: [bash("sudo true")] });
  assert.deepEqual(repo.ran(), []);
  includes(toolResults[0], '"sudo"');
});
