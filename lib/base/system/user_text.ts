import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { UserError } from "./errors.ts";
import { readBytes } from "./files.ts";

/** A file that is neither UTF-8 nor UTF-16 with a byte order mark. */
export class EncodingError extends UserError {}

/**
 * Reads a file that a person wrote, with plain newlines. Undefined if it is missing. Pass `fatal`
 * as false to look for a word in another tool's file, where a misread letter does no harm.
 */
export function readUserText(path: string, { fatal = true } = {}): string | undefined {
  const bytes = readBytes(path);
  try {
    return bytes &&
      new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal }).decode(bytes)
        .replaceAll("\r\n", "\n").replaceAll("\r", "\n");
  } catch {
    throw new EncodingError(`${path} is not UTF-8. Save it as UTF-8`);
  }
}
