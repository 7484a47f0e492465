/** A tool call, as the payload of a tool event names it. */
export interface ToolFields {
  /** Such as "Bash" or "Edit". Matchers test this. */
  tool_name: string;
  /** The tool's arguments. */
  tool_input: Record<string, unknown>;
  /** The same for every event of one call. */
  tool_use_id?: string;
}

/**
 * The events that can be dispatched, each with the fields that only the caller knows. The names are
 * those that a hook reads on stdin.
 */
export interface EventPayloads {
  /** A session begins, or goes on after a compaction. */
  SessionStart: { source: "startup" | "resume" | "clear" | "compact" | "fork" };
  /** The user's prompt is about to reach the model. */
  UserPromptSubmit: { prompt: string };
  /** A tool is about to run. */
  PreToolUse: ToolFields;
  /** A tool has run. */
  PostToolUse: ToolFields & { tool_response: unknown };
  /** A tool has run and failed. */
  PostToolUseFailure: ToolFields & { error: string };
  /** The main agent is about to end its turn. */
  Stop: { last_assistant_message?: string };
  /** The turn ended in a model error. `error` is a code such as "rate_limit". */
  StopFailure: { error: string; last_assistant_message?: string };
  /** A subagent begins. */
  SubagentStart: { agent_id: string; agent_type: string };
  /** A subagent is about to end. */
  SubagentStop: { agent_id: string; agent_type: string; last_assistant_message?: string };
  /** The conversation is about to be summarised. */
  PreCompact: { trigger: "manual" | "auto"; custom_instructions?: string | null };
  /** The summary has replaced the conversation. */
  PostCompact: { trigger: "manual" | "auto"; compact_summary: string };
  /** The agent waits for the user. The type is a code such as "idle_prompt". */
  Notification: { notification_type: string; message: string };
  /** The session is over. `reason` is a code such as "prompt_input_exit" or "other". */
  SessionEnd: { reason: string; exit_code?: number };
}

/** An event's fields, and any others that the caller adds. */
export type Payload = Record<string, unknown>;

/** Whom a text reaches, and whether the action is blocked. */
export type Effect = "model" | "user" | "block";

/** What Claude Code does with a hook's output at one event. What is left out has no effect. */
export interface EventRules {
  /** The payload field that a matcher tests. */
  subject?: string;
  /** Seconds that a hook gets unless it names a timeout. */
  timeout?: number;
  /** Stdout that is not JSON. */
  plain?: Effect[];
  /** `additionalContext`. */
  context?: Effect[];
  /** Exit 2, or `decision: "block"`. */
  objection?: Effect[];
  /** `continue: false`, which ends the turn wherever it has an effect. */
  halt?: Effect[];
  /** Whether the user sees `systemMessage`. */
  speaks?: boolean;
  /** Whether the user hears of a hook that failed. */
  complains?: boolean;
}

const MODEL: Effect[] = ["model"];
const BOTH: Effect[] = ["model", "user"];
const ALL: Effect[] = ["model", "user", "block"];
const IN_VIEW = { speaks: true, complains: true, context: MODEL };

/** The delivery matrix. */
export const RULES: Record<keyof EventPayloads, EventRules> = {
  SessionStart: { ...IN_VIEW, subject: "source", plain: MODEL, objection: ["user"] },
  UserPromptSubmit: {
    ...IN_VIEW,
    timeout: 30,
    plain: MODEL,
    objection: ["user", "block"],
    halt: ALL,
  },
  PreToolUse: { ...IN_VIEW, subject: "tool_name", objection: ALL, halt: BOTH },
  PostToolUse: { ...IN_VIEW, subject: "tool_name", objection: BOTH, halt: BOTH },
  PostToolUseFailure: { ...IN_VIEW, subject: "tool_name", objection: BOTH },
  Stop: { ...IN_VIEW, context: ALL, objection: ALL, halt: BOTH },
  StopFailure: { subject: "error" },
  SubagentStart: { subject: "agent_type", context: MODEL },
  SubagentStop: {
    subject: "agent_type",
    context: ["model", "block"],
    objection: ["model", "block"],
  },
  PreCompact: { subject: "trigger", objection: ["user", "block"], complains: true },
  PostCompact: { subject: "trigger", complains: true },
  Notification: { subject: "notification_type" },
  SessionEnd: { subject: "reason", timeout: 1.5, complains: true },
};

/** Whether the dispatcher knows an event of this name. */
export function isDispatched(name: string): name is keyof EventPayloads {
  return Object.hasOwn(RULES, name);
}
