import type { ToolCall, ToolKind } from "../../protocol/events.ts";
import { resolvePath } from "../../system/paths.ts";
import { recordOf, stringOf } from "../../text/json.ts";

/** Claude Code's tools, by what they do. */
export const CLAUDE_TOOLS: Record<Exclude<ToolKind, "other">, string[]> = {
  shell: ["Bash", "Monitor"],
  read: ["Read", "Grep"],
  edit: ["Edit", "MultiEdit", "Write", "NotebookEdit"],
};

/** Describes a call to one of Claude Code's tools. */
export function claudeToolCall(name: string, input: unknown, cwd: string): ToolCall {
  const args = recordOf(input);
  const call: ToolCall = { kind: "other", name, input, cwd, paths: [] };
  if (CLAUDE_TOOLS.shell.includes(name)) {
    if (typeof args.command === "string") return { ...call, kind: "shell", command: args.command };
    // Monitor can also watch things other than a command.
    return name === "Bash" ? { ...call, kind: "shell" } : call;
  }
  const kind = (["read", "edit"] as const).find((kind) => CLAUDE_TOOLS[kind].includes(name));
  if (!kind) return call;
  const path = stringOf(args.file_path) ?? stringOf(args.notebook_path) ?? stringOf(args.path);
  return { ...call, kind, paths: path ? [resolvePath(cwd, path)] : [] };
}
