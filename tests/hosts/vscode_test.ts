// These payloads follow VS Code's documentation and source. The real host is not run.

import { assert, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { readAnswer } from "../support/session.ts";
import { feed, installedForAll } from "./host_session.ts";

async function fire(repo: Repo, entry: string, event: string, fields: object, isCamel = false) {
  const common = isCamel ? { hookEventName: event, sessionId: "s" } : {
    hook_event_name: event,
    session_id: "s",
    transcript_path: `${repo.home}/transcripts/s.jsonl`,
  };
  const payload = { timestamp: new Date().toISOString(), cwd: repo.root, ...common, ...fields };
  return readAnswer(await feed(repo, entry, event, payload));
}

Deno.test("VS Code's terminal and file tools are judged", async () => {
  using repo = await Repo.installed();
  repo.configure({
    gate: { rules: [{ id: "gen", write: "gen/**", decision: "deny", reason: "No." }] },
  });
  const filePath = repo.path("gen/a.ts");
  const strings = { oldString: "a", newString: "b" };
  const table = [
    ["run_in_terminal", { command: "sudo ls", isBackground: false }, "deny"],
    ["run_in_terminal", { command: "git push" }, "ask"],
    ["run_in_terminal", { command: "ls" }, undefined],
    ["create_and_run_task", { task: { command: "git", args: ["push"] } }, "ask"],
    ["read_file", { filePath: repo.path(".env"), startLine: 1 }, "deny"],
    ["read_file", { filePath }, undefined],
    ["grep_search", { query: "KEY", includePattern: ".env" }, "deny"],
    ["create_file", { filePath, content: "" }, "deny"],
    ["replace_string_in_file", { filePath: `file://${filePath}`, ...strings }, "deny"],
    ["multi_replace_string_in_file", {
      replacements: [{ filePath: "a", ...strings }, { filePath, ...strings }],
    }, "deny"],
    ["insert_edit_into_file", { filePath, code: "b" }, "deny"],
    ["edit_notebook_file", { filePath, newCode: ["b"] }, "deny"],
    [
      "apply_patch",
      { input: `*** Begin Patch\n*** Delete File: ${filePath}\n*** End Patch` },
      "deny",
    ],
    ["editFiles", { files: ["gen/a.ts"] }, "deny"],
    ["mcp_files_open", { filePath: "file:///%" }, undefined],
  ];
  for (const [at, [tool_name, tool_input, verdict]] of table.entries()) {
    const call = { tool_name, tool_input, tool_use_id: "t" };
    assert.equal(
      (await fire(repo, "claude", "PreToolUse", call, at % 2 === 1)).verdict,
      verdict,
      tool_name,
    );
  }
  assert.deepEqual(await repo.log("error"), []);
});

Deno.test("with two hosts' entries, VS Code gets one answer, in its own form", async () => {
  using repo = await installedForAll();
  repo.write(".context/CONVENTIONS.md", "Use tabs.\n");
  const call = { tool_name: "run_in_terminal", tool_input: { command: "sudo ls" } };
  assert.equal((await fire(repo, "claude", "SessionStart", { source: "new" })).stdout, "{}");
  includes((await fire(repo, "copilot", "SessionStart", { source: "new" })).context, "Use tabs.");
  assert.equal((await fire(repo, "claude", "PreToolUse", call)).stdout, "{}");
  assert.equal((await fire(repo, "copilot", "PreToolUse", call)).verdict, "deny");
});
