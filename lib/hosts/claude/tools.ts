import type { ToolCall } from "../../core/protocol/events.ts";
import { toolCall, type ToolNames } from "../shared/tool_call.ts";

/** Claude Code's tools, by what they do. */
export const CLAUDE_TOOLS: ToolNames = {
  shell: ["Bash", "Monitor"],
  read: ["Read", "Grep"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
};

/** Describes a call to one of Claude Code's tools. */
export function claudeToolCall(name: string, input: unknown, cwd: string): ToolCall {
  const call = toolCall(CLAUDE_TOOLS, name, input, cwd);
  // Monitor can also watch things other than a command.
  return name === "Monitor" && call.command === undefined ? { ...call, kind: "other" } : call;
}
