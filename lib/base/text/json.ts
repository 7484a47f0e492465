import { quietly } from "../system/errors.ts";

const STRING = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const COMMENTS = new RegExp(String.raw`(${STRING})|//.*|/\*[^]*?\*/`);
const TRAILING_COMMAS = new RegExp(String.raw`(${STRING}|[[{]\s*,)|,(?=\s*[\]}])`);

/** Whether a parsed value is a JSON object. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The value if it is an object, else an empty one. */
export function recordOf(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

/** The objects in a list. Empty if the value is not a list. */
export function recordsOf(value: unknown): Record<string, unknown>[] {
  return Array.isArray(value) ? value.filter(isRecord) : [];
}

/** The value if it is a string with something in it. */
export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** Parses JSON. Undefined if it is broken. */
export function tryParseJson(text: string): unknown {
  return quietly(() => JSON.parse(text));
}

/**
 * Parses JSON with comments and trailing commas. Undefined if it is broken, and null if it is empty.
 * Hooks read the config on every call, and a scanner written in JavaScript would cost them
 * milliseconds; jsonc-parser is loaded only where a mistake has to be located.
 */
export function parseJsonc(text: string): unknown {
  // What the patterns capture stays. Unlike `replace`, `split` has V8 make no machine code.
  const json = text.split(COMMENTS).join(" ").split(TRAILING_COMMAS).join("");
  return tryParseJson(json.trim() || "null");
}
