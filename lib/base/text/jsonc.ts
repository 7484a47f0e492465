import { tryParseJson } from "./json.ts";

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const COMMENTS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`, "g");
const TRAILING_COMMAS = new RegExp(String.raw`(${STRING}|[[{]\s*,)|,(?=\s*[\]}])`, "g");

/**
 * Parses JSON with comments and trailing commas. Undefined if it is broken, and null if it is empty.
 * Hooks read the config on every call, and a scanner written in JavaScript would cost them
 * milliseconds; jsonc-parser is loaded only where a mistake has to be located.
 */
export function parseJsonc(text: string): unknown {
  return tryParseJson(
    text.replace(COMMENTS, "$1 ").replace(TRAILING_COMMAS, "$1").trim() || "null",
  );
}
