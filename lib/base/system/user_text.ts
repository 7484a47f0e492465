import { readBytes } from "./files.ts";

/** Names the encoding of a text file from its first bytes. */
export function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first > 0 && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second > 0)) return "utf-16be";
  return "utf-8";
}

/**
 * Reads a file that a person wrote, however their editor saved it: with a BOM, as UTF-16 or
 * Windows-1252, with any line ending. Undefined if it is missing.
 */
export function readUserText(path: string): string | undefined {
  const bytes = readBytes(path);
  return bytes && decode(bytes).replace(/\r\n?/g, "\n");
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === "utf-8" }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}
