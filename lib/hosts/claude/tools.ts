import { recordOf, stringOf } from "../../base/text/json.ts";
import type { ToolCall, ToolResult } from "../../core/protocol/events.ts";
import { resultText } from "../common/live_call.ts";
import { toolCall, type ToolNames } from "../common/tool_call.ts";

/** Claude Code's tools, by what they do. */
export const CLAUDE_TOOLS: ToolNames = {
  shell: ["Bash", "Monitor", "PowerShell"],
  read: ["Read", "Grep"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
};

/** Describes a call to one of Claude Code's tools. */
export function claudeToolCall(name: string, input: unknown, cwd: string): ToolCall {
  const call = toolCall(CLAUDE_TOOLS, name, input, cwd);
  // Monitor can also watch things other than a command.
  return name === "Monitor" && call.command === undefined ? { ...call, kind: "other" } : call;
}

/** What a call gave. The host reports a failure as an event of its own. */
export function claudeResult({ kind }: ToolCall, response: unknown): ToolResult {
  const { stdout, stderr, file = response } = recordOf(response);
  if (kind === "shell" && typeof stdout === "string") {
    return { text: [stdout, stderr].filter(stringOf).join("\n"), failed: false };
  }
  // An edit's response only repeats the file and the change.
  return {
    text: kind === "edit" ? "" : resultText(kind === "read" ? file : response),
    failed: false,
  };
}
