// What hooks are told of a call in each real host, and what happens when the gate cannot answer.

import { assert, includes } from "../support/assert.ts";
import { play, shell } from "./support/any_host.ts";
import { codex } from "./support/codex.ts";
import { runHost } from "./support/host.ts";
import { addMcpServer } from "./support/mcp.ts";
import { teamRepo } from "./support/scenarios.ts";

async function addRecorder(repo) {
  const write = (event: string, body: string) =>
    repo.write(
      `.claude/hooks/custom/${event.toLowerCase()}.ts`,
      `import { defineHook, deny, inject, runHook } from "../hooktalk/mod.mjs";
      await runHook(defineHook({ event: "${event}", tools: ["shell", "other"], run(event, { dataFolder }) {
        const line = JSON.stringify([event.tool.commonName, event.result]) + "\\n";
        Deno.writeTextFileSync(dataFolder + "/${event}", line, { append: true });
        ${body}
      } }));`,
    );
  write("PreToolUse", 'if (event.tool.input.query === "stop") return deny("Not this one.");');
  write("PostToolUse", 'if (event.result.failed) return inject("The hook saw a failure.");');
  assert.equal((await repo.cli("sync")).code, 0);
  return (event: string) =>
    repo.read(`.hooktalk/${event}`).trim().split("\n").map((line) => JSON.parse(line));
}

for (const host of ["claude", "codex", "gemini", "copilot"]) {
  Deno.test(`${host}: hooks see MCP calls by one name, can deny them, and get results`, async () => {
    using repo = await teamRepo([host]);
    const recorded = await addRecorder(repo);
    const mcp = addMcpServer(repo, host, "git_hub");
    const failing = "echo broken; exit 3";
    const { toolResults, seen } = await play(host, repo, {
      args: mcp.args,
      script: [
        mcp.call("merge_pull_request", { query: "go" }),
        mcp.call("merge_pull_request", { query: "stop" }),
        shell(host, failing),
        mcp.call("fail"),
      ],
    });
    const merge = "mcp__git_hub__merge_pull_request";
    assert.deepEqual(recorded("PreToolUse").map(([name]) => name), [
      merge,
      merge,
      "Bash",
      "mcp__git_hub__fail",
    ]);
    assert.deepEqual(repo.ran(), ['merge_pull_request {"query":"go"}', "fail {}"]);
    includes(toolResults[1], "Not this one.");

    const results = recorded("PostToolUse").map(([, result]) => result);
    assert.equal(results[0].text, "Called merge_pull_request");
    includes(results[1].text, "broken");
    // Codex tells no exit code, and fires nothing after any other failure.
    const failed = host === "codex" ? [false, undefined] : [false, true, true];
    assert.deepEqual(results.map(({ failed }) => failed), failed);
    if (host !== "codex") includes(seen[3], "The hook saw a failure.");
    assert.deepEqual(await repo.log("error"), []);
  });
}

// When this fails, the host has begun to show such text, and the gate should judge it.
Deno.test("codex: no hook sees what is typed into a running shell", async () => {
  using repo = await teamRepo(["codex"]);
  const recorded = await addRecorder(repo);
  await runHost(codex, repo, {
    script: [
      { tool: "exec_command", args: { cmd: "sh", tty: true, yield_time_ms: 300 } },
      ({ toolResults }) => {
        const session_id = Number(/session ID (\d+)/.exec(toolResults[0])![1]);
        return {
          tool: "write_stdin",
          args: { session_id, chars: "build all; exit\n", yield_time_ms: 20_000 },
        };
      },
    ],
  });
  assert.deepEqual([repo.ran(), recorded("PreToolUse").length], [["build all"], 1]);
});

for (const [host, asks] of [["claude", 3], ["copilot", 3], ["gemini", 0], ["codex", 0]] as const) {
  Deno.test(`${host}: a gate that keeps dying holds ${asks} commands, and the agent goes on`, async () => {
    using repo = await teamRepo([host]);
    repo.addProgram(
      "deno",
      `case "$*" in *pre-tool-use*) kill -9 $$ ;; esac; exec "${Deno.execPath()}" "$@"`,
    );
    const commands = Array.from({ length: asks + 1 }, (_, n) => `build ${n}`);
    const run = await play(host, repo, { script: commands.map((command) => shell(host, command)) });
    assert.deepEqual(repo.ran(), commands.slice(asks));
    // These two are known to print the message without their terminal UI.
    const shown = { claude: run.shown?.join(), gemini: run.stderr };
    if (host in shown) includes(shown[host], "It was let through");
  });
}
