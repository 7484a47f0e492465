// Every tool that a pinned host offers is listed here, so an upgrade that adds one fails.

import { assert } from "../support/assert.ts";
import { play } from "./support/any_host.ts";
import { patchOf } from "./support/host.ts";
import { teamRepo } from "./support/scenarios.ts";

function namesOf(tools): string[] {
  return tools.flatMap((tool) => {
    const inner = tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool.custom;
    if (inner) return namesOf([inner].flat());
    // Codex's script tool describes the tools that a script can call.
    const nested = tool.name === "exec" ? tool.description.match(/(?<=^### `)\w+/gm) : [];
    return [tool.name ?? tool.type, ...nested];
  });
}

const ALL_TOOLS = { ENABLE_TOOL_SEARCH: "false", CLAUDE_CODE_USE_POWERSHELL_TOOL: "1" };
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
  // No hook sees write_stdin, as calls_test.ts shows.
  rest: "write_stdin list_agent_models tool_search web_search",
}, {
  host: "codex",
  model: "gpt-6-sol",
  judged: () => ({ exec: 'await tools.exec_command({ cmd: "sudo true" })' }),
  // The script tool's calls reach the hooks one by one, as those of the tools above.
  rest: `exec_command view_image apply_patch write_stdin clock__curr_time followup_task
    interrupt_agent list_agent_models list_agents list_mcp_resource_templates list_mcp_resources
    read_mcp_resource request_user_input_async send_message sleep spawn_agent wait wait_agent`,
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
    const { tools, toolResults } = await play(host, repo, { model, script, env: ALL_TOOLS });
    assert.deepEqual(
      new Set(namesOf(tools)),
      new Set([...Object.keys(calls), ...rest.split(/\s+/)]),
    );
    const verdicts = (await repo.log("gate")).map(({ verdict }) => verdict);
    assert.deepEqual(verdicts, Object.keys(calls).map(() => "deny"), toolResults.join("\n\n"));
    assert.deepEqual([repo.ran(), repo.exists(made)], [[], false]);
  });
}
