import type { ToolCall } from "../../protocol/events.ts";
import { recordOf, stringOf } from "../../text/json.ts";
import { toolCall, type ToolNames } from "../tool_call.ts";

/** Claude Code's tools, by what they do. */
export const CLAUDE_TOOLS: ToolNames = {
  shell: ["Bash", "Monitor"],
  read: ["Read", "Grep"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
};

/** Describes a call to one of Claude Code's tools. */
export function claudeToolCall(name: string, input: unknown, cwd: string): ToolCall {
  const call = toolCall(CLAUDE_TOOLS, name, input, cwd);
  if (name === "Grep") {
    // Its `glob` is a list, in which one that starts with "!" leaves files out.
    const args = recordOf(input);
    const globs = stringOf(args.glob)?.match(/(\{[^{}\s]*\}|[^\s,])+/g) ?? [];
    const paths = [undefined, ...globs.filter((glob) => glob[0] !== "!")]
      .flatMap((glob) => toolCall(CLAUDE_TOOLS, name, { path: args.path, glob }, cwd).paths);
    return { ...call, paths: [...new Set(paths)] };
  }
  // Monitor can also watch things other than a command.
  return name === "Monitor" && call.command === undefined ? { ...call, kind: "other" } : call;
}
