import type { TranscriptFile, TranscriptFormat } from "../../protocol/transcript.ts";
import { hostHome } from "../common.ts";
import { peek } from "../peek.ts";
import { firstString, pathsBelow, startedIn } from "../records.ts";
import { codexEntries } from "./records.ts";

/** The folder of the user's own Codex settings and transcripts. */
export function codexHome(): string | undefined {
  return hostHome("CODEX_HOME", ".codex");
}

// The sessions of all projects share one tree, sessions/YYYY/MM/DD, so each file's head is read.
function list(checkouts: string[], known?: string): TranscriptFile[] {
  const home = codexHome();
  const stores = [home?.concat("/sessions"), known?.match(/^(.*)(\/\d+){3}\/[^/]+$/)?.[1]];
  const paths = [...pathsBelow(stores, 4), ...pathsBelow([home?.concat("/archived_sessions")])];
  return paths.filter((path) => path.endsWith(".jsonl")).flatMap((path) => {
    const head = peek(path, "head").split("\n", 1)[0];
    const sessionId = firstString(head, "id");
    // A subagent's transcript has an id of its own beside that of its session.
    if (!sessionId || (firstString(head, "session_id") ?? sessionId) !== sessionId) return [];
    return startedIn(checkouts, firstString(head, "cwd")) ? { host: "codex", sessionId, path } : [];
  });
}

/** Codex's transcripts. */
export const codexTranscripts: TranscriptFormat = {
  host: "codex",
  label: "Codex",
  list,
  entries: codexEntries,
};
