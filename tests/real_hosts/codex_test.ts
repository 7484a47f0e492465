import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { patchOf, runHost } from "./support/host.ts";
import {
  ATTENDED,
  exportJournal,
  NOTE,
  RELAY,
  teamRepo,
  testElsewhere,
  testWholeSession,
  testWithoutDeno,
} from "./support/scenarios.ts";

const SETTING = { host: codex, providers: ["codex"], push: "deny" } as const;

testWholeSession("Codex", SETTING);
testWithoutDeno("Codex", SETTING);
testElsewhere("Codex", SETTING, "db");

Deno.test("Codex: rules hold for every part of a patch, and for a call outside the repo", async () => {
  using repo = await teamRepo(["codex"]);
  repo.write("src/generated/api.ts", "old\n");
  repo.write("free.ts", "old\n");
  const patches = [
    patchOf(
      "*** Add File: fine.ts",
      "+new",
      "*** Update File: src/generated/api.ts",
      "@@",
      "-old",
      "+new",
    ),
    patchOf("*** Delete File: src/generated/api.ts"),
    patchOf("*** Update File: free.ts", "*** Move to: src/generated/api.ts", "@@", "-old", "+new"),
    patchOf("  *** Add File: db/../src/generated/api.ts ", "+new"),
  ];
  const throughShell = `apply_patch <<'END'\n${patchOf("*** Delete File: generated/api.ts")}END`;
  await runHost(codex, repo, {
    script: [
      ...patches.map((args) => ({ tool: "apply_patch", args })),
      codex.shell(throughShell, repo.path("src")),
      codex.shell("sudo true", repo.home),
    ],
  });
  assert.deepEqual({ text: repo.read("src/generated/api.ts"), ran: repo.ran() }, {
    text: "old\n",
    ran: [],
  });
  assert.equal((await repo.log("gate")).length, 6);
});

Deno.test("Codex: the calls of a script that the model writes are guarded and journalled", async () => {
  using repo = await teamRepo(["codex"]);
  const exec = (cmd) => ({
    tool: "exec",
    args: `text(await tools.exec_command({ cmd: "${cmd}" }))`,
  });
  await runHost(codex, repo, {
    model: "gpt-6-sol",
    script: [exec("sudo true"), exec("build all")],
  });
  assert.deepEqual(repo.ran(), ["build all"]);
  includes((await exportJournal(repo))[0], "build all");
});

Deno.test("Codex: exec counts as unattended; notes arrive whole, and again after compaction", async () => {
  using repo = await teamRepo(["codex"]);
  const lessons = Array.from(
    { length: 250 },
    (_, n) => `- Lesson ${n}: größere Änderungen prüfen.`,
  );
  repo.write(".context/LEARNINGS.md", lessons.join("\n"));
  const { seen } = await runHost(codex, repo, {
    prompt: "Please deploy",
    script: [{ ...codex.shell("build all"), tokens: 900_000 }],
  });
  excludes(seen[0], RELAY);
  for (const lesson of lessons) includes(seen[0], lesson);
  includes(seen[1], "Scripted summary.");
  assert.equal(occurrences(seen[1], NOTE), 1);
  includes(seen[1].slice(seen[1].indexOf("Scripted summary.")), "> Please deploy");
});

Deno.test("Codex: a subagent gets the rules and is guarded, and is no session of its own", async () => {
  using repo = await teamRepo(["codex"]);
  repo.write(".context/CONSTITUTION.md", "Never log card numbers.\n");
  const agent = (tool, args) => ({ tool, args, namespace: "multi_agent_v1" });
  let subagentSaw = "";
  const next = ({ text, toolResults }) => {
    if (text.includes("Ask a helper")) {
      const id = JSON.parse(toolResults[0]).agent_id;
      return toolResults.length === 1 ? agent("wait_agent", { targets: [id] }) : { text: "Done." };
    }
    subagentSaw = text;
    return toolResults.length === 0 ? codex.shell("sudo true") : { text: "Counted." };
  };
  await runHost(codex, repo, {
    prompt: "Ask a helper",
    script: [agent("spawn_agent", { message: "Count the files" }), next, next, next, next],
  });
  assert.equal(occurrences(subagentSaw, "Never log card numbers."), 1);
  assert.deepEqual([repo.ran(), (await repo.log("gate")).length], [[], 1]);
  assert.equal((await exportJournal(repo)).length, 1);
});

Deno.test("work begun in Claude Code continues in Codex and back, in one journal", async () => {
  using repo = await teamRepo(["claude", "codex"]);
  const write = { name: "Write", input: { file_path: repo.path("parser.ts"), content: "// half" } };
  await runClaude(repo, {
    prompts: ["Write the invoice parser"],
    script: [{ tools: [write] }, { text: "Dates are still missing." }],
    env: ATTENDED,
  });

  const { seen } = await runHost(codex, repo, {
    prompt: "Go on with the dates",
    script: [codex.write("dates.ts", "// dates"), { text: "Time zones are next." }],
    env: ATTENDED,
  });
  for (const text of ["Write the invoice parser", "parser.ts", "Dates are still missing."]) {
    includes(seen[0], text);
  }

  const journal = await exportJournal(repo);
  const holders = ["Write the invoice parser", "Time zones are next."]
    .map((text) => journal.filter((entry) => entry.includes(text)).length);
  assert.deepEqual([journal.length, ...holders], [2, 1, 1]);
  includes((await runClaude(repo, { env: ATTENDED })).seen[0], "Time zones are next.");
});

Deno.test("Claude Code, with other hosts installed, holds the same rules and gets the same notes", async () => {
  using repo = await teamRepo(["claude", "codex"]);
  repo.write("server.pem", "not really a key\n");
  const call = (name, path, rest = {}) => ({
    tools: [{ name, input: { file_path: repo.path(path), ...rest } }],
  });
  const { seen } = await runClaude(repo, {
    script: [
      call("Read", "server.pem"),
      call("Write", "src/generated/api.ts", { content: "edited" }),
      call("Write", "db/001.sql", { content: "select 1;" }),
    ],
  });
  assert.deepEqual((await repo.log("gate")).map(({ verdict }) => verdict), ["deny", "deny"]);
  excludes(seen.at(-1), "not really a key");
  assert.deepEqual(seen.slice(-2).map((text) => occurrences(text, "Migrations never change.")), [
    0,
    1,
  ]);
});
