import { readJsonLines } from "../../base/system/json_lines.ts";
import { basename, dirname } from "../../base/system/paths.ts";
import { recordOf, recordsOf, stringOf } from "../../base/text/json.ts";
import type {
  TranscriptEntry,
  TranscriptFile,
  TranscriptFilter,
  TranscriptFormat,
} from "../../core/protocol/transcript.ts";
import {
  firstString,
  type Json,
  pathsBelow,
  said,
  startedIn,
  timed,
  UNKNOWN_FOLDER,
  usage,
} from "../common/records.ts";
import { toolCall, type ToolNames } from "../common/tool_call.ts";
import { peek } from "../common/traits.ts";
import { copilotHome } from "./host.ts";

// Transcripts have the tools' own names, where hooks get Claude Code's.
const TOOLS: ToolNames = {
  shell: ["bash", "powershell"],
  read: ["view", "grep", "rg"],
  edit: ["create", "edit", "apply_patch"],
};

function list(checkouts: string[], known?: string, wanted?: TranscriptFilter): TranscriptFile[] {
  return pathsBelow([copilotHome()?.concat("/session-state"), known && dirname(dirname(known))])
    .map((folder) => ({
      host: "copilot",
      sessionId: basename(folder),
      path: `${folder}/events.jsonl`,
    }))
    .filter((file) => wanted?.(file) ?? true)
    .filter(({ path }) => startedIn(checkouts, firstString(peek(path, "head"), "cwd")));
}

/** Copilot CLI's transcripts. */
export const copilotTranscripts: TranscriptFormat = {
  host: "copilot",
  label: "Copilot CLI",
  list,
  entries: copilotEntries,
  ofSubagents: (path) =>
    readJsonLines(path).flatMap(({ record: { agentId, ...record } }) =>
      agentId ? copilotEntries(record) : []
    ),
};

// What a record of a Copilot CLI transcript says.
function copilotEntries(record: Json): TranscriptEntry[] {
  // A subagent's records are in the same file.
  return record.agentId
    ? []
    : timed(record, [...copilotFill(record), ...entriesByType(record.type, recordOf(record.data))]);
}

/** What a record says of how full the context is. A prompt loads this part alone. */
export function copilotFill({ agentId, type, data }: Json): TranscriptEntry[] {
  if (agentId) return [];
  if (type === "session.compaction_complete" && recordOf(data).success === true) {
    return [{ kind: "compaction" }];
  }
  const { inputTokens, maxPromptTokens, interactionType } = recordOf(recordOf(data).usage);
  const isOfAgent = type === "session.usage_record" && interactionType === "conversation-agent";
  return isOfAgent ? usage(inputTokens, maxPromptTokens) : [];
}

function entriesByType(type: unknown, data: Json): TranscriptEntry[] {
  const id = stringOf(data.toolCallId) ?? "";
  switch (type) {
    case "session.start":
    case "session.resume":
      return [place(recordOf(data.context))];
    case "session.context_changed":
      return [place(data)];
    case "user.message":
      return isTyped(data) ? said("prompt", stringOf(data.content)) : [];
    case "assistant.message":
      return said("reply", stringOf(data.content));
    case "tool.execution_start": {
      const tool = toolCall(TOOLS, stringOf(data.toolName) ?? "", data.arguments, UNKNOWN_FOLDER);
      return [{ kind: "call", id, tool }];
    }
    case "tool.execution_complete":
      return [...changedFiles(id, data), result(id, data)];
    case "session.compaction_complete":
      return data.success === true ? said("summary", stringOf(data.summaryContent)) : [];
    case "session.error":
      return said("error", stringOf(data.message));
    case "abort":
      return [{ kind: "interrupt" }];
    default:
      return [];
  }
}

// What a Stop hook sends is queued too, but only a person's message says which mode they were in.
function isTyped({ source, delivery, agentMode }: Json): boolean {
  return (source ?? "user") === "user" && (delivery !== "queued" || agentMode !== undefined);
}

function place({ cwd, branch }: Json): TranscriptEntry {
  return { kind: "place", cwd: stringOf(cwd), branch: stringOf(branch) };
}

// A patch names its files from the start folder, which its record does not give. This one has.
function changedFiles(id: string, { fileEdits }: Json): TranscriptEntry[] {
  const paths = recordsOf(fileEdits).map(({ path }) => path);
  const tool = toolCall(TOOLS, "edit", { paths }, UNKNOWN_FOLDER);
  return paths.length > 0 ? [{ kind: "call", id, tool }] : [];
}

function result(id: string, data: Json): TranscriptEntry {
  const { code, message } = recordOf(data.error);
  const text = (stringOf(message ?? recordOf(data.result).content) ?? "")
    .replace(/\n?<shellId: \w+ completed with exit code -?\d+>$/, "");
  // A command that exits with an error still counts as a success.
  const failed = data.success !== true || Boolean(recordOf(data.shellExecution).exitCode);
  const outcome = code === "denied" || code === "rejected" ? "denied" : failed ? "failed" : "ok";
  return { kind: "result", id, outcome, text };
}
