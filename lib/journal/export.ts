import { writeData } from "../project/data.ts";
import type { Project } from "../project/project.ts";
import type { TranscriptEntry, TranscriptFile } from "../protocol/transcript.ts";
import { maskSecrets } from "../text/mask_secrets.ts";
import { oneLine, plainText } from "../text/plain.ts";
import { readTranscript } from "../transcript/read.ts";
import { journalName } from "./backlog.ts";

/** Writes a session's journal file. False if nobody typed anything in that session. */
export function exportSession(project: Project, file: TranscriptFile): boolean {
  const entries = [...readTranscript(file)];
  const first = entries.find((entry) => entry.kind === "prompt");
  if (!first) return false;
  const parts = [
    `# ${inert(oneLine(maskSecrets(first.text), 80))}`,
    `${first.at?.slice(0, 10) ?? "Undated"}, session ${inert(file.sessionId)}`,
    ...entries.flatMap(paragraphOf),
  ];
  writeData(project, `journal/${journalName(file)}`, `${parts.join("\n\n")}\n`);
  return true;
}

function inert(text: string): string {
  return plainText(maskSecrets(text)).replace(/[<`~[\\]/g, "\\$&");
}

function paragraphOf(entry: TranscriptEntry): string[] {
  if (entry.kind === "prompt") return ["## You", inert(entry.text)];
  if (entry.kind === "reply") return ["## Agent", inert(entry.text)];
  if (entry.kind !== "call") return [];
  const { name, command, paths } = entry.tool;
  return [`- ${oneLine(inert(`${name} ${command ?? paths.join(" ")}`))}`];
}
