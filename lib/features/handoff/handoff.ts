import type { Todo } from "../../core/protocol/transcript.ts";
import type { Bookmark } from "../../hosts/transcripts/mod.ts";

/** What a session leaves for whoever carries on. Every text is masked, and every list is bounded. */
export interface Handoff {
  version: 1;
  sessionId: string;
  host: string;
  /** The checkout that the session worked in. */
  root: string;
  branch?: string;
  attended: boolean;
  /** When something last happened in it, in epoch milliseconds. */
  activeAt: number;
  transcript?: string;
  bookmark?: Bookmark;
  /** The first prompt that says more than a greeting. */
  goal?: string;
  /** The latest prompts, oldest first. */
  requests: string[];
  /** What file tools changed, the latest last. */
  files: string[];
  /** Commands that failed and have not passed since. */
  failures: { command: string; output: string }[];
  todos: (Todo & { id?: string })[];
  subagents: { id: string; type?: string; text: string }[];
  /** The latest calls, whose results may come in a later read. */
  calls: { id: string; command?: string; paths?: string[] }[];
  /** What git called uncommitted at the last save that could ask it. */
  uncommitted?: { total: number; first: string[] };
  lastReply?: string;
  summary?: string;
  /** How the last turn stands. */
  turn: "open" | "finished" | "interrupted" | "failed";
  /** Why it failed. */
  error?: string;
  /** The host's reason for ending the session. Undefined while it runs, and after a kill. */
  ended?: string;
}

/** The handoff of a session in which nothing has happened yet. */
export function blankHandoff(
  session: Pick<Handoff, "sessionId" | "host" | "root" | "attended">,
): Handoff {
  const lists = { requests: [], files: [], failures: [], todos: [], subagents: [], calls: [] };
  return { version: 1, ...session, activeAt: Date.now(), turn: "open", ...lists };
}

/** The headings of a handoff that a session does not need to be told about itself. */
export const KNOWN_TO_ITSELF = { ending: "## How it ended", summary: "## Compaction summary" };
