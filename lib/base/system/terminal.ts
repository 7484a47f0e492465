import { plainText, unicodeEscape } from "../text/plain.ts";
import { writeOut } from "./stdio.ts";

/** Prints a line for a person. Nothing in it can act as a terminal escape. */
export function print(line = ""): void {
  writeOut(`${plainText(line)}\n`);
}

// JSON escapes the lower control characters, but not these, which a terminal acts on too.
const UNESCAPED = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g;

/** Prints a value for a program. It stays the same value, and is safe on a terminal. */
export function printJson(value: unknown): void {
  writeOut(`${JSON.stringify(value, null, 2).replace(UNESCAPED, unicodeEscape)}\n`);
}

/** Prints a line on stderr. */
export function printError(line: string): void {
  console.error("%s", plainText(line));
}

/** Lines in which each column is as wide as its widest cell. */
export function columns(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, at) => widths[at] = Math.max(widths[at] ?? 0, cell.length));
  }
  return rows.map((row) => row.map((cell, at) => cell.padEnd(widths[at])).join("  ").trimEnd());
}
