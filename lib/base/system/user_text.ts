import { readBytes } from "./files.ts";
import { decodeLegacy } from "./legacy_text.ts";

/** What to say of a `doubtfulLine`. */
export const UNKNOWN_ENCODING =
  "This line is not UTF-8, and its letters may be misread. Save the file as UTF-8.";

/** The text of a file, with plain newlines. */
export interface UserText {
  text: string;
  /** The first line whose encoding could not be told. */
  doubtfulLine?: number;
}

/** Names the encoding of a text file from its first bytes. */
export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}

/**
 * Reads a file that a person wrote, however their editor saved it: with a BOM, as UTF-16, in a
 * common older encoding or a mix of that and UTF-8, with any line ending. Undefined if it is missing.
 */
export function readUserFile(path: string): UserText | undefined {
  const bytes = readBytes(path);
  if (!bytes) return undefined;
  const encoding = encodingOf(bytes);
  try {
    const text = new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
    return { text: text.replace(/\r\n?/g, "\n") };
  } catch {
    return decodeLegacy(bytes);
  }
}

/** The text alone of `readUserFile`. */
export function readUserText(path: string): string | undefined {
  return readUserFile(path)?.text;
}
