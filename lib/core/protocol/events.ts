/** The events that the kit has a script for, in the order of a session. */
export const EVENT_NAMES = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "Stop",
  "StopFailure",
  "SubagentStart",
  "SubagentStop",
  "PreCompact",
  "PostCompact",
  "Notification",
  "SessionEnd",
] as const satisfies EventName[];

/** The name of an event, as Claude Code spells it. */
export type EventName = keyof EventFields;

/** What a tool does: runs a shell command, reads files, changes files, or anything else. */
export type ToolKind = "shell" | "read" | "edit" | "other";

/** A tool call, in the same terms for every host. */
export interface ToolCall {
  /** What the tool does. */
  kind: ToolKind;
  /** The host's own name for the tool. */
  name: string;
  /** The host's own arguments. */
  input: unknown;
  /** The command line of a shell call. */
  command?: string;
  /** The folder that the call runs in. */
  cwd: string;
  /** The absolute paths that a file tool reads or changes. Empty for other tools. */
  paths: string[];
  /**
   * The tool's name as Claude Code would spell it, such as "mcp__github__merge_pull_request".
   * Codex has by then turned each "-" in it into "_".
   */
  commonName?: string;
  /** The language of `command`, if it is not that of a POSIX shell. */
  dialect?: "powershell";
  /** The text that a file tool puts in. */
  edits?: TextEdit[];
}

/** Text that goes into a file. */
export interface TextEdit {
  /** The file's absolute path. */
  path: string;
  /** The text that gives way, which is empty for an insertion. Undefined for the whole file. */
  before?: string;
  /** The text that takes its place. */
  after: string;
}

/** What a tool call gave. */
export interface ToolResult {
  /** Its output or error message. */
  text: string;
  /** Whether it failed or exited with an error. Undefined if the host does not tell. */
  failed?: boolean;
}

/** What every event carries. */
export interface EventBase {
  /** The host that fired the event, such as "claude". */
  host: string;
  /** The host's id for the session. */
  sessionId: string;
  /** The agent's working folder. */
  cwd: string;
  /** The session's transcript, which may not exist yet. */
  transcriptPath?: string;
  /** Whether a person is watching. False in a scripted run. */
  attended: boolean;
  /** The subagent that the event comes from. Undefined for the main agent. */
  agent?: { id: string; type: string };
  /** The model's context window in tokens, where the host reports it. */
  contextWindow?: number;
  /** How many characters of context one answer can carry at this event. 0 if none. */
  contextLimit: number;
  /** The host's process, where it names one. */
  hostPid?: number;
}

/** What each event adds. Values such as `source` are open-ended: hosts add new ones. */
export interface EventFields {
  /** `source` is "startup", "resume", "clear", "compact" or "fork". */
  SessionStart: { source: string };
  /** `typed` is false for a turn that no person typed, such as a task notification. */
  UserPromptSubmit: { prompt: string; typed: boolean };
  /**
   * The call is about to run. `hookFiles` lists the files and folders that hold any host's hooks or
   * can switch them off; a relative one counts in every checkout.
   */
  PreToolUse: { tool: ToolCall; hookFiles?(): string[] };
  /** The call has run. An edit that failed changed nothing, and is not reported. */
  PostToolUse: { tool: ToolCall; result?: ToolResult };
  /** `continued` is true if a Stop hook forced the turn that now ends. */
  Stop: { lastReply?: string; continued: boolean };
  /** `error` is a short code such as "rate_limit". */
  StopFailure: { error: string; detail?: string };
  /** `agent` names the subagent. */
  SubagentStart: Record<never, never>;
  /** `lastReply` is the subagent's result. */
  SubagentStop: { lastReply?: string };
  /** `trigger` is "manual" or "auto". */
  PreCompact: { trigger: string; instructions?: string };
  /** `summary` is what the summariser wrote. */
  PostCompact: { trigger: string; summary?: string };
  /** `kind` is a short code such as "permission_prompt". */
  Notification: { kind: string; message: string };
  /** `reason` is a short code such as "clear". */
  SessionEnd: { reason: string };
}

/** An event, in the same terms for every host. */
export type HookEvent<E extends EventName = EventName> = {
  [Name in E]: EventBase & { name: Name } & EventFields[Name];
}[E];

/** The built-in script of an event, without its ending: "pre-tool-use". */
export function scriptNameOf(event: EventName): string {
  return event.replace(/\B[A-Z]/g, "-$&").toLowerCase();
}

/** Reads "SessionStart", "session_start" or "session-start" as an event. */
export function eventNamed(text: string): EventName | undefined {
  const letters = text.replace(/[-_ ]/g, "").toLowerCase();
  return EVENT_NAMES.find((name) => name.toLowerCase() === letters);
}
