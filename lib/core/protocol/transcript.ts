import type { ToolCall } from "./events.ts";

/** One thing that happened in a session, in the same terms for every host. */
export type TranscriptEntry =
  & { at?: string }
  & (
    /** Where the session is working. May repeat, and may change. */
    | { kind: "place"; cwd?: string; branch?: string }
    /** Only what a person typed. `midTurn` marks what they put in while the agent was working. */
    | { kind: "prompt"; text: string; midTurn?: boolean }
    /** A later reply with the same `id` replaces the earlier one. */
    | { kind: "reply"; text: string; id?: string }
    /** A later call with the same `id` replaces the earlier one. */
    | { kind: "call"; id: string; tool: ToolCall }
    /** `id` is that of the call. It may repeat, and the last result counts. */
    | { kind: "result"; id: string; outcome: "ok" | "failed" | "denied"; text: string }
    /** The whole todo list. */
    | { kind: "todos"; todos: Todo[] }
    /** A new todo, or a change to one. */
    | { kind: "todo"; id: string; text?: string; status?: Todo["status"] }
    | { kind: "subagent"; id: string; type?: string; text: string }
    /** The tokens now in the context window. */
    | { kind: "usage"; tokens: number; window?: number }
    /** The context was compacted. */
    | { kind: "compaction" }
    /** What the summariser wrote. */
    | { kind: "summary"; text: string }
    | { kind: "interrupt" }
    /** The model's API failed. */
    | { kind: "error"; text: string }
  );

/** An item of the agent's own todo list. */
export interface Todo {
  text: string;
  status: "pending" | "active" | "done";
}

/** A session's transcript on disk. */
export interface TranscriptFile {
  host: string;
  sessionId: string;
  path: string;
}

/** A cheap test of whether a transcript is of interest. */
export type TranscriptFilter = (file: TranscriptFile) => boolean;

/** Where a host keeps its transcripts, one JSON record a line, and what the records mean. */
export interface TranscriptFormat {
  host: string;
  /** The host's name for people: "Claude Code". */
  label: string;
  /**
   * The transcripts of sessions that started in or below one of the checkouts. `known` is the
   * path of a transcript that the host has named, which shows where it keeps them. A format
   * may save itself the work of opening a file that is not `wanted`.
   */
  list(checkouts: string[], known?: string, wanted?: TranscriptFilter): TranscriptFile[];
  /** What a record says. Keeps no state, so that reading can resume at any line. Never throws. */
  entries(record: Record<string, unknown>): TranscriptEntry[];
  /**
   * For a host that writes what it keeps again after a compaction: whether a record can be such a
   * copy. The unbroken run of them that follows the compaction is skipped.
   */
  isCopy?(record: Record<string, unknown>): boolean;
  /** For a host that may write a record again, anywhere later: what it shares with its copies. */
  idOf?(record: Record<string, unknown>): string | undefined;
  /** What the session's subagents did, which `entries` leaves out. */
  ofSubagents?(path: string): Iterable<TranscriptEntry>;
  /** The days after which the host deletes a transcript. Undefined if it keeps them. */
  retentionDays?(root: string): number | undefined;
}

/** Streams what happened in a session, from a byte offset of its transcript on. */
export type TranscriptReader = (
  file: Pick<TranscriptFile, "host" | "path">,
  cursor: { offset: number },
) => Iterable<TranscriptEntry>;
