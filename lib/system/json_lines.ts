import { isRecord, tryParseJson } from "../text/json.ts";
import { statOf } from "./files.ts";

const NEWLINE = 0x0a;
const FIRST_CHUNK = 2 ** 14;
const LARGEST_CHUNK = 2 ** 20;

/** A record of a JSON Lines file, and the byte offset at which the next one starts. */
export interface JsonLine {
  record: Record<string, unknown>;
  next: number;
}

/**
 * Streams the objects of a JSON Lines file from a byte offset. A missing file is empty, and a line
 * that is broken or half written is skipped, so resuming at `next` loses nothing.
 */
export function* readJsonLines(path: string, offset = 0): Generator<JsonLine> {
  if (!statOf(path)?.isFile) return;
  const file = Deno.openSync(path);
  try {
    file.seekSync(offset, Deno.SeekMode.Start);
    for (const { text, next } of linesOf(file, offset)) {
      const record = text === "" ? undefined : tryParseJson(text);
      if (isRecord(record)) yield { record, next };
    }
  } finally {
    file.close();
  }
}

function* linesOf(file: Deno.FsFile, offset: number): Generator<{ text: string; next: number }> {
  const decoder = new TextDecoder();
  let chunk = new Uint8Array(FIRST_CHUNK);
  let text = "";
  for (let size = file.readSync(chunk); size !== null; size = file.readSync(chunk)) {
    const bytes = chunk.subarray(0, size);
    let start = 0;
    for (let end = bytes.indexOf(NEWLINE); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
      yield { text: text + decoder.decode(bytes.subarray(start, end)), next: offset + end + 1 };
      text = "";
      start = end + 1;
    }
    text += decoder.decode(bytes.subarray(start), { stream: true });
    offset += size;
    // Many callers want only the first lines, so reads start small.
    if (chunk.length < LARGEST_CHUNK) chunk = new Uint8Array(chunk.length * 4);
  }
  yield { text, next: offset };
}
