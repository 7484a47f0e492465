import type { TranscriptFormat } from "../protocol/transcript.ts";
import { claudeTranscripts } from "./claude/transcripts.ts";

/** The transcript format of every host. */
export const TRANSCRIPT_FORMATS: TranscriptFormat[] = [claudeTranscripts];
