import type { TranscriptFile, TranscriptFormat } from "../../protocol/transcript.ts";
import { envValue, homeFolder } from "../../system/env.ts";
import { basename } from "../../system/paths.ts";
import { peek } from "../peek.ts";
import { firstString, pathsBelow, startedIn } from "../records.ts";
import { geminiEntries } from "./records.ts";

/** The folder of the user's own Gemini CLI settings and transcripts. */
export function geminiHome(): string | undefined {
  return (envValue("GEMINI_CLI_HOME") ?? homeFolder())?.concat("/.gemini");
}

function list(checkouts: string[], known?: string): TranscriptFile[] {
  const stores = [geminiHome()?.concat("/tmp"), known?.match(/^(.*)\/[^/]+\/chats\/[^/]+$/)?.[1]];
  const folders = pathsBelow(stores).filter((folder) =>
    startedIn(checkouts, peek(`${folder}/.project_root`, "head").trim() || undefined)
  );
  return pathsBelow(folders.map((folder) => `${folder}/chats`))
    .filter((path) => /^session-.*\.jsonl$/.test(basename(path)))
    .flatMap((path) => {
      // A file's name holds only the start of the id that payloads give.
      const head = peek(path, "head").split("\n", 1)[0];
      const sessionId = firstString(head, "sessionId");
      const isMain = firstString(head, "kind") !== "subagent";
      return sessionId && isMain ? { host: "gemini", sessionId, path } : [];
    });
}

/** Gemini CLI's transcripts. */
export const geminiTranscripts: TranscriptFormat = {
  host: "gemini",
  label: "Gemini CLI",
  list,
  entries: geminiEntries,
};
