import { maskSecrets } from "./mask_secrets.ts";
import { oneLine, plainText, truncate } from "./plain.ts";

// Masking looks this far past a cut, so that the cut cannot leave half a secret unrecognised.
const MARGIN = 8000;

function cleaned(text: string): string {
  return maskSecrets(plainText(text)).trim();
}

/** The start of a session's text, fit to be stored: plain, masked, and at most `limit` long. */
export function excerpt(text: string, limit: number): string {
  return truncate(cleaned(text.slice(0, limit + MARGIN)), limit);
}

/** Like `excerpt`, on one line. */
export function excerptLine(text: string, limit: number): string {
  return oneLine(cleaned(text.slice(0, limit + MARGIN)), limit);
}

/** Like `excerptLine`, but keeps the end, which is where a command says why it failed. */
export function closingLine(text: string, limit: number): string {
  const line = oneLine(cleaned(text.slice(-limit - MARGIN)), Infinity);
  return line.length <= limit ? line : `…${line.slice(1 - limit).replace(/^[\udc00-\udfff]/, "")}`;
}
