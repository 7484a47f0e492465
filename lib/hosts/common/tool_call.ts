import { resolvePath } from "../../base/system/paths.ts";
import { recordOf, stringOf } from "../../base/text/json.ts";
import type { ToolCall, ToolKind } from "../../core/protocol/events.ts";
import { readPatch } from "./patch.ts";

/** A host's tools, by what they do. */
export type ToolNames = Record<Exclude<ToolKind, "other">, string[]>;

// The hosts name their tools differently, but draw on one small stock of argument names.
const PATH_KEYS = ["file_path", "notebook_path", "path", "paths", "include", "dir_path"];
const FILTERS = /(\{[^{}\s]*\}|[^\s,])+/g;

/** Describes a call to one of a host's tools. */
export function toolCall(tools: ToolNames, name: string, input: unknown, cwd: string): ToolCall {
  const args = recordOf(input);
  const kind = (["shell", "read", "edit"] as const).find((kind) => tools[kind].includes(name));
  const call: ToolCall = { kind: kind ?? "other", name, input, cwd, paths: [] };
  if (!kind) return call;
  if (kind === "shell") {
    const command = args.command ?? args.cmd;
    const folder = resolvePath(cwd, stringOf(args.dir_path ?? args.workdir));
    return { ...call, cwd: folder, ...typeof command === "string" && { command } };
  }
  const paths = PATH_KEYS.flatMap((key) => args[key]).flatMap((path) => stringOf(path) ?? []);
  // A search that is narrowed to ".env" reads that file. A filter that starts with "!" leaves out.
  const filters = stringOf(args.glob ?? args.include_pattern)?.match(FILTERS) ?? [];
  const searched = paths[0] ?? ".";
  for (const filter of filters) if (filter[0] !== "!") paths.push(`${searched}/${filter}`);
  if (kind === "edit") paths.push(...readPatch(patchOf(input)).paths);
  return { ...call, paths: [...new Set(paths.map((path) => resolvePath(cwd, path)))] };
}

/** The patch among a tool's arguments, if there is one. */
export function patchOf(input: unknown): string {
  const args = recordOf(input);
  return stringOf(input) ?? stringOf(args.command ?? args.input ?? args.patch) ?? "";
}
