// Every tool that a pinned host offers is listed here, so an upgrade that adds one fails.

import { assert, includes } from "../support/assert.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";
import { gemini } from "./support/gemini.ts";
import { patchOf, runHost } from "./support/host.ts";
import { addMcpServer } from "./support/mcp.ts";
import { teamRepo } from "./support/scenarios.ts";

const HOSTS = { codex, gemini, copilot };
const ALL_TOOLS = { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_USE_POWERSHELL_TOOL: "1" };

function play(host: string, repo, { script, ...run }) {
  if (host !== "claude") return runHost(HOSTS[host], repo, { script, ...run });
  const steps = script.map((step) =>
    step.tool ? { tools: [{ name: step.tool, input: step.args }] } : step
  );
  return runClaude(repo, { ...run, script: steps, env: ALL_TOOLS });
}

function namesOf(tools): string[] {
  return tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool.custom;
    if (inner) return namesOf([inner].flat());
    // Codex's script tool describes the tools that a script can call.
    const nested = tool.name === "exec" ? tool.description.match(/(?<=^### `)\w+/gm) : [];
    return [tool.name ?? tool.type, ...nested];
  });
}

const COMMAND = { command: "sudo true", description: "Scripted" };
const PATCH = patchOf("*** Add File: src/generated/new.ts", "+new");
const COPILOT_REST = `read_bash stop_bash list_bash glob skill sql session_store_sql task read_agent
  list_agents write_agent fetch_copilot_cli_documentation`;

// `judged` has a guarded call for each tool that runs a command, or reads or changes a file.
const INVENTORY = [{
  host: "claude",
  judged: (secret, made) => ({
    Bash: COMMAND,
    Monitor: { ...COMMAND, timeout_ms: 1000 },
    PowerShell: COMMAND,
    Read: { file_path: secret },
    Write: { file_path: made, content: "new" },
    Edit: { file_path: made, old_string: "", new_string: "new" },
    NotebookEdit: {
      notebook_path: `${made}.ipynb`,
      new_source: "new",
      cell_type: "code",
      edit_mode: "insert",
    },
  }),
  rest: `Agent CronCreate CronDelete CronList EnterWorktree ExitWorktree ListAgents ReportFindings
    ScheduleWakeup SendMessage Skill TaskStop WebFetch WebSearch Workflow`,
}, {
  host: "codex",
  judged: (secret) => ({
    exec_command: { cmd: "sudo true" },
    view_image: { path: secret },
    apply_patch: PATCH,
  }),
  // No hook sees write_stdin, as a test below shows.
  rest: "write_stdin list_agent_models tool_search web_search",
}, {
  host: "codex",
  model: "gpt-6-sol",
  judged: () => ({ exec: 'await tools.exec_command({ cmd: "sudo true" })' }),
  // The script tool's calls reach the hooks one by one, as those of the tools above.
  rest: "exec_command view_image apply_patch write_stdin",
}, {
  host: "gemini",
  judged: (secret, made) => ({
    run_shell_command: COMMAND,
    read_file: { file_path: secret },
    grep_search: { pattern: "key", include_pattern: "server.pem" },
    write_file: { file_path: made, content: "new" },
    replace: { file_path: made, instruction: "Make it", old_string: "", new_string: "new" },
  }),
  rest: `update_topic list_directory glob web_fetch google_web_search list_background_processes
    read_background_output write_todos enter_plan_mode invoke_agent activate_skill`,
}, {
  host: "copilot",
  judged: (secret, made) => ({
    bash: COMMAND,
    view: { path: secret },
    grep: { pattern: "key", paths: secret },
    create: { path: made, file_text: "new" },
    edit: { path: made, old_str: "old", new_str: "new" },
  }),
  rest: COPILOT_REST,
}, {
  host: "copilot",
  model: "gpt-5.4",
  judged: (secret) => ({
    bash: COMMAND,
    view: { path: secret },
    rg: { pattern: "key", paths: secret },
    apply_patch: { input: PATCH },
  }),
  rest: COPILOT_REST,
}];

for (const { host, model, judged, rest } of INVENTORY) {
  Deno.test(`${[host, model ?? []].flat().join(" with ")}: each tool on offer is judged, or touches no file`, async () => {
    using repo = await teamRepo([host]);
    repo.write("server.pem", "not really a key\n");
    const made = repo.path("src/generated/new.ts");
    repo.write(`${made}.ipynb`, '{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}');
    const calls = judged(repo.path("server.pem"), made);
    // Claude Code edits only a file that it has read.
    const first = host === "claude" ? [{ tool: "Read", args: { file_path: `${made}.ipynb` } }] : [];
    const script = [...first, ...Object.entries(calls).map(([tool, args]) => ({ tool, args }))];
    const { tools, toolResults } = await play(host, repo, { model, script });
    assert.deepEqual(
      new Set(namesOf(tools)),
      new Set([...Object.keys(calls), ...rest.split(/\s+/)]),
    );
    const verdicts = (await repo.log("gate")).map(({ verdict }) => verdict);
    assert.deepEqual(verdicts, Object.keys(calls).map(() => "deny"), toolResults.join("\n\n"));
    assert.deepEqual([repo.ran(), repo.exists(made)], [[], false]);
  });
}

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
        HOSTS[host]?.shell(failing) ?? { tool: "Bash", args: { command: failing } },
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
