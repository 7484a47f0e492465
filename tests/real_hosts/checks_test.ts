import { addLinter, LINT } from "../features/checks/support.ts";
import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import type { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";
import { gemini } from "./support/gemini.ts";
import { runHost } from "./support/host.ts";
import { teamRepo } from "./support/scenarios.ts";

const SENT_BACK = "asks you to go on before you finish";
// Claude Code gives the model each reason twice.
const CLAUDE_COPIES = 2;
const TOLD = ['The check "absent" could not run', 'The check "on-stop" still fails'];

async function checkedRepo(host: string, checks: object[]) {
  const repo = await teamRepo([host]);
  repo.configure({ checks });
  addLinter(repo);
  await repo.commit();
  return repo;
}

const CHECKS = [
  { ...LINT, id: "on-edit", on: "edit" },
  { ...LINT, id: "on-commit", on: "commit" },
  { ...LINT, id: "on-stop", attempts: 2 },
  { id: "absent", run: "no-such-tool" },
];

// The agent edits, tries to commit, and then answers each continuation with one more bad file.
function stubborn(write, shell) {
  return [
    write,
    shell("git add -A && git commit -m x && build committed"),
    { text: "First answer." },
    shell("echo BAD >by-shell.js"),
    { text: "Second answer." },
    { text: "Whole answer." },
  ];
}

async function assertBounded(repo: Repo, seen: string[], copies = 1) {
  includes(seen[1], 'The check "on-edit" failed');
  includes(seen[1], "│ edited.js:1:BAD");
  includes(seen[2], 'The check "on-commit" failed');
  excludes(repo.ran().join(), "committed");
  assert.deepEqual(seen.map((request) => occurrences(request, SENT_BACK) / copies), [
    0,
    0,
    0,
    1,
    1,
    2,
  ]);
  includes(seen[5], "│ by-shell.js:1:BAD");
  excludes(seen[5], "no-such-tool");
  assert.deepEqual(await repo.log("error"), []);
}

Deno.test("Claude Code: checks at an edit, a commit and Stop, within their bound", async () => {
  using repo = await checkedRepo("claude", CHECKS);
  const input = { file_path: repo.path("edited.js"), content: "BAD\n" };
  const { seen, shown, results } = await runClaude(repo, {
    prompts: ["Go"],
    script: stubborn({ tools: [{ name: "Write", input }] }, bash),
  });
  await assertBounded(repo, seen, CLAUDE_COPIES);
  assert.deepEqual(results, ["Whole answer."]);
  for (const part of TOLD) {
    assert.equal(occurrences(shown.join(), part), 1, shown.join());
  }
});

for (const host of [codex, gemini, copilot]) {
  Deno.test(`${host.name}: checks at an edit, a commit and Stop, within their bound`, async () => {
    using repo = await checkedRepo(host.name, CHECKS);
    const { code, seen, stdout, stderr } = await runHost(host, repo, {
      script: stubborn(host.write(repo.path("edited.js"), "BAD"), host.shell),
    });
    assert.equal(code, 0);
    await assertBounded(repo, seen);
    includes(stdout, "Whole answer.");
    const told = (await repo.log("delivery")).filter(({ by }) => by === "kit").map(({ title }) =>
      title
    );
    assert.deepEqual(told.sort(), TOLD);
    // `codex exec` prints nothing that a hook says to the user.
    if (host !== codex) TOLD.forEach((title) => includes(stdout + stderr, title));
  });
}

const mending = (shell) => [
  shell("echo BAD >a.js"),
  { text: "Written." },
  shell("echo good >a.js"),
  { text: "Mended." },
];

Deno.test("Claude Code: a subagent is sent back, and the user is told before the host's own bound", async () => {
  using repo = await checkedRepo("claude", [{ ...LINT, attempts: 99 }]);
  const input = { description: "Write", prompt: "Write a.js", subagent_type: "general-purpose" };
  const { requests, seen, shown } = await runClaude(repo, {
    script: [{ tools: [{ name: "Agent", input }] }, bash("echo BAD >b.js")],
    agentScript: mending(bash),
  });
  includes(requests.filter(({ kind }) => kind === "agent")[2].text, "│ a.js:1:BAD");
  assert.equal(repo.read("a.js"), "good\n");
  assert.equal(occurrences(seen.at(-1), SENT_BACK), 8 * CLAUDE_COPIES);
  includes(shown.join(), "sent back 8 times");
});

Deno.test("Copilot CLI: a subagent is sent back, and the user is told before the host's own bound", async () => {
  using repo = await checkedRepo("copilot", [{ ...LINT, attempts: 99 }]);
  const args = {
    name: "write",
    description: "Write",
    prompt: "Write a.js",
    agent_type: "general-purpose",
    mode: "sync",
  };
  const { seen, stdout } = await runHost(copilot, repo, {
    script: [{ tool: "task", args }, ...mending(copilot.shell), copilot.shell("echo BAD >b.js")],
  });
  includes(seen[3], "│ a.js:1:BAD");
  includes(seen[3], "Write a.js");
  includes(seen[5], "Mended.");
  assert.equal(occurrences(seen.at(-1), SENT_BACK), 8);
  includes(stdout, "sent back 8 times");
});

Deno.test("Codex: a subagent is sent back", async () => {
  using repo = await checkedRepo("codex", [LINT]);
  const agent = (tool, args) => ({ tool, args, namespace: "multi_agent_v1" });
  const steps = mending(codex.shell);
  let subagentSaw = "";
  const next = ({ text, toolResults }) => {
    if (!text.includes("Delegate this")) return (subagentSaw = text, steps.shift());
    const targets = [JSON.parse(toolResults[0]).agent_id];
    return toolResults.length === 1
      ? agent("wait_agent", { targets, timeout_ms: 120_000 })
      : { text: "Done." };
  };
  await runHost(codex, repo, {
    prompt: "Delegate this",
    script: [agent("spawn_agent", { message: "Write a.js" }), ...Array(6).fill(next)],
  });
  includes(subagentSaw, "│ a.js:1:BAD");
  assert.equal(repo.read("a.js"), "good\n");
});
