import { assert, excludes, includes } from "../support/assert.ts";
import { fixture } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";
import { Session } from "../support/session.ts";

function recordCalls(session: Session, commands: string[], timestamp = new Date().toISOString()) {
  for (const command of commands) {
    const call = { type: "tool_use", id: crypto.randomUUID(), name: "Bash", input: { command } };
    session.record({
      type: "assistant",
      timestamp,
      message: { role: "assistant", content: [call] },
    });
  }
}

Deno.test("replay counts what today's gate would stop, and each line that it offers frees its group", async () => {
  using repo = await Repo.installed();
  await repo.commit();
  await repo.git("worktree", "add", "-q", "../linked");
  repo.addStandIn("dropdb");
  const drop = "dropdb -h db.example.com shop";
  const token = `ghp_${"a1B2c3".repeat(6)}`;
  recordCalls(new Session(repo, "one"), ["ls", drop, drop, `sudo login ${token}`]);
  recordCalls(new Session(repo, "two", repo.path("../linked")), [drop, "rm a.txt"]);
  recordCalls(new Session(repo, "old"), ["sudo old"], "2020-01-01T00:00:00Z");
  const torn = new Session(repo, "torn").transcript;
  repo.write(torn, "\0\0garbage\n");
  const code = /allow (\w+)/.exec((await new Session(repo, "live").bash(drop)).reason!)![1];
  await repo.cli("allow", code);

  const before = [repo.snapshot(), repo.snapshot(".git/hooktalk")];
  const replay = async (...flags) =>
    JSON.parse((await repo.cli("replay", "--json", ...flags)).stdout);
  const { calls, stopped } = await replay("--since", "30d");
  assert.deepEqual({ calls, stopped }, {
    calls: 6,
    stopped: [
      { call: drop, rule: "sql", verdict: "ask", count: 3 },
      { call: "sudo login [masked]", rule: "sudo", verdict: "deny", count: 1 },
    ],
  });
  const { stdout, stderr } = await repo.cli("replay");
  includes(stdout, "would stop 5 of 7 calls");
  includes(stdout, "today's files");
  includes(stderr, torn);
  excludes(stdout, token);
  assert.deepEqual([[repo.snapshot(), repo.snapshot(".git/hooktalk")], repo.ran()], [before, []]);

  const lines = [...stdout.matchAll(/To free them: (.*)/g)].map(([, line]) =>
    JSON.parse(`{${line}}`).gate
  );
  assert.deepEqual(lines, [{ exempt: [{ rule: "sql", command: drop }] }, {
    builtin: { sudo: "off" },
  }]);
  repo.configure({ gate: Object.assign({}, ...lines) });
  assert.deepEqual((await replay()).stopped, []);
  assert.equal((await repo.cli("replay", "--since", "soon")).code, 2);
});

Deno.test("replay judges the calls of Claude Code's subagents as part of their session", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo, "one");
  recordCalls(session, ["ls"]);
  repo.write(
    session.transcript.replace(".jsonl", "/subagents/agent-a1.jsonl"),
    fixture("transcripts/claude/interactive-subagent-queue-interrupt.subagent.jsonl")
      .replaceAll("/home/dev/project", repo.root).replaceAll("sleep 1; ls src", "sudo ls src"),
  );
  assert.deepEqual(JSON.parse((await repo.cli("replay", "--json")).stdout), {
    calls: 2,
    transcripts: 1,
    stopped: [{ call: "sudo ls src", rule: "sudo", verdict: "deny", count: 1 }],
    damaged: [],
  });
});

Deno.test("replay judges the calls of Copilot's subagents, which share their session's file", async () => {
  using repo = await Repo.installed();
  const lines = fixture("transcripts/copilot/failures-compacted.jsonl")
    .replaceAll("/home/dev/project", repo.root).split("\n");
  const callsIn = async (lines: string[]) => {
    repo.write("../home/.copilot/session-state/a/events.jsonl", lines.join("\n"));
    return JSON.parse((await repo.cli("replay", "--json")).stdout).calls;
  };
  const own = await callsIn(lines.filter((line) => !line || !JSON.parse(line).agentId));
  assert.equal(await callsIn(lines), own + 1);
});

Deno.test("replay reads the transcripts of every host", async () => {
  using repo = await Repo.installed();
  const places = {
    codex: ".codex/sessions/2026/01/01/rollout-2026-01-01T00-00-00-a.jsonl",
    copilot: ".copilot/session-state/a/events.jsonl",
    gemini: ".gemini/tmp/project/chats/session-a.jsonl",
  };
  repo.write("../home/.gemini/tmp/project/.project_root", repo.root);
  let before = 0;
  for (const [host, path] of Object.entries(places)) {
    repo.write(
      `../home/${path}`,
      fixture(`transcripts/${host}/session.jsonl`).replaceAll("/home/dev/project", repo.root),
    );
    const { calls, damaged } = JSON.parse((await repo.cli("replay", "--json")).stdout);
    assert.ok(calls > before && damaged.length === 0, host);
    before = calls;
  }
});
