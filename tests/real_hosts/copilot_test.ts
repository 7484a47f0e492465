import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { writeSourceHook } from "../support/source_hook.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";
import { copilot } from "./support/copilot.ts";
import { patchOf, runHost } from "./support/host.ts";
import {
  exportJournal,
  NOTE,
  RELAY,
  teamRepo,
  testElsewhere,
  testWholeSession,
  testWithoutDeno,
} from "./support/scenarios.ts";

const OWN = { host: copilot, providers: ["copilot"], push: "ask" } as const;
const CLAUDES = { ...OWN, providers: ["claude"] };

testWholeSession("Copilot CLI", OWN);
testWholeSession("Copilot CLI with Claude Code's entries", CLAUDES);
testWholeSession("Copilot CLI with both sets of entries", {
  ...OWN,
  providers: ["claude", "copilot"],
});
testWithoutDeno("Copilot CLI", OWN);
testWithoutDeno("Copilot CLI with Claude Code's entries", CLAUDES);
testElsewhere("Copilot CLI", OWN, "db");

function addHooks(repo, commands: Record<string, string>) {
  const hooks = Object.entries(commands).map((
    [event, command],
  ) => [event, [{ type: "command", command }]]);
  repo.write(
    ".github/hooks/later.json",
    JSON.stringify({ version: 1, hooks: Object.fromEntries(hooks) }),
  );
}

Deno.test("Copilot CLI: rules hold for patches and searches, and context comes with a denial", async () => {
  using repo = await teamRepo(["copilot"]);
  repo.write(".env", "KEY=not-for-the-model\n");
  const patch = (...lines) => ({ tool: "apply_patch", args: { input: patchOf(...lines) } });
  const { seen } = await runHost(copilot, repo, {
    model: "gpt-5.4",
    script: [
      patch("*** Add File: db/001.sql", "+new", "*** Add File: src/generated/api.ts", "+new"),
      { tool: "rg", args: { pattern: "KEY", paths: [".env"], output_mode: "content" } },
      patch("*** Add File: db/002.sql", "+new"),
    ],
  });
  const files = ["src/generated/api.ts", "db/001.sql", "db/002.sql"];
  assert.deepEqual(files.map((name) => repo.exists(name)), [false, false, true]);
  assert.equal((await repo.log("gate")).length, 2);
  excludes(seen.at(-1), "not-for-the-model");
  assert.equal(occurrences(seen.at(-1), "Migrations never change."), 1);
  includes((await exportJournal(repo))[0], "db/002.sql");
});

Deno.test("Copilot CLI: each prompt hook's context arrives, and a forced turn is no prompt", async () => {
  using repo = await teamRepo(["copilot"]);
  const body = 'event: "UserPromptSubmit", run: (event) => inject(`Typed: ${event.typed}.`)';
  addHooks(repo, {
    UserPromptSubmit: writeSourceHook(repo, "second", body),
    Stop:
      `grep -q '"stop_hook_active":false' && echo '{"decision":"block","reason":"Now \\"tidy\\" up."}'; true`,
  });
  const { seen } = await runHost(copilot, repo, { prompt: "Please deploy" });
  const counts = [RELAY, "Typed: true.", "Typed: false."].map((text) => occurrences(seen[1], text));
  assert.deepEqual(counts, [1, 1, 1]);
  excludes((await exportJournal(repo))[0], "tidy");
});

Deno.test("Copilot CLI: a subagent gets the rules and is guarded", async () => {
  using repo = await teamRepo(["copilot"]);
  repo.write(".context/CONSTITUTION.md", "Never log card numbers.\n");
  const args = {
    name: "count",
    description: "Count",
    prompt: "Count before the deploy",
    agent_type: "general-purpose",
    mode: "sync",
  };
  const { seen } = await runHost(copilot, repo, {
    script: [{ tool: "task", args }, copilot.shell("sudo true"), { text: "Seven files." }],
  });
  assert.equal(occurrences(seen[2], "Never log card numbers."), 1);
  excludes(seen[2], RELAY);
  assert.deepEqual([repo.ran(), (await repo.log("gate")).length], [[], 1]);
  includes((await repo.cli("handoff", "show")).stdout, "Seven files.");
});

Deno.test("Copilot CLI: the notes come back after compaction", async () => {
  using repo = await teamRepo(["copilot"]);
  const builds = ["one", "two", "three", "four"].map((name) =>
    copilot.shell(`build ${name}; sleep 1`)
  );
  const { seen } = await runHost(copilot, repo, {
    script: [...builds.slice(0, 2), { ...copilot.shell("build big"), tokens: 125_000 }, ...builds],
  });
  includes(seen.at(-1), "Scripted summary.");
  assert.equal(occurrences(seen.at(-1), NOTE), 1);
});

Deno.test("Claude Code started from Copilot CLI's shell is still answered as Claude Code", async () => {
  using repo = await teamRepo(["claude", "copilot"]);
  const env = { COPILOT_CLI: "1", COPILOT_PROJECT_DIR: repo.root };
  const { seen } = await runClaude(repo, { env, script: [bash("sudo true"), bash("build all")] });
  assert.deepEqual([repo.ran(), occurrences(seen[0], NOTE)], [["build all"], 1]);
});
