import { treeOf } from "../features/undo/support.ts";
import { assert, includes } from "../support/assert.ts";
import type { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";
import { gemini } from "./support/gemini.ts";
import { type Host, runHost } from "./support/host.ts";
import { teamRepo } from "./support/scenarios.ts";

const LINES = ["ls drafts", "rm -r drafts", "echo made > made.txt"];

function testUndo(name: string, play: (repo: Repo) => Promise<string>) {
  Deno.test(`${name}: the agent removes untracked work, and one command brings it back`, async () => {
    using repo = await teamRepo([name]);
    repo.write(".git/info/exclude", "*.db\n");
    repo.write("drafts/plan.md", "Never committed.\r\n");
    repo.write("drafts/local.db", "Ignored by git.");
    const drafts = treeOf(repo.path("drafts"));

    const output = await play(repo);
    assert.deepEqual([repo.exists("drafts"), repo.exists("made.txt")], [false, true]);
    const listed = JSON.parse((await repo.cli("undo", "--json")).stdout);
    assert.deepEqual(listed.map(({ cause }) => cause), ["rm -r drafts"]);
    const command = `.claude/hooks/hooktalk/cli.mjs undo restore ${listed[0].id} drafts`;
    // `codex exec` prints no hook's message.
    if (name !== "codex") includes(output, command);
    assert.ok((await repo.log("delivery")).some(({ title }) => title === "Files Deleted"));

    assert.equal((await repo.sh(command)).code, 0);
    assert.deepEqual([treeOf(repo.path("drafts")), repo.exists("made.txt")], [drafts, true]);
    assert.deepEqual(await repo.log("error"), []);
  });
}

testUndo(
  "claude",
  async (repo) => JSON.stringify(await runClaude(repo, { script: LINES.map(bash) })),
);

for (const host of [codex, gemini, copilot] satisfies Host[]) {
  testUndo(host.name, async (repo) => {
    const { stdout, stderr } = await runHost(host, repo, {
      script: LINES.map((line) => host.shell(line)),
    });
    return stdout + stderr;
  });
}
