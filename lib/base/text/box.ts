import { oneLine, plainText } from "./plain.ts";

const WIDTH = 49;

/** Draws a titled box. Every line gets the left border, so no text can break out of it. */
export function box(title: string, text: string): string {
  return [
    `┌─ ${oneLine(title, 80)} ─`.padEnd(WIDTH, "─"),
    ...plainText(text).trim().split("\n").map((line) => `│ ${line}`.trimEnd()),
    "└".padEnd(WIDTH, "─"),
  ].join("\n");
}
