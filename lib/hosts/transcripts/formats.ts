import type { TranscriptFormat } from "../../core/protocol/transcript.ts";
import { claudeTranscripts } from "../claude/transcripts.ts";
import { codexTranscripts } from "../codex/transcripts.ts";
import { copilotTranscripts } from "../copilot/transcripts.ts";
import { geminiTranscripts } from "../gemini/transcripts.ts";

/** The transcript format of every host. */
export const TRANSCRIPT_FORMATS: TranscriptFormat[] = [
  claudeTranscripts,
  codexTranscripts,
  geminiTranscripts,
  copilotTranscripts,
];
