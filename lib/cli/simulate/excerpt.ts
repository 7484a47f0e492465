import { count, plainText, truncate } from "../../base/text/plain.ts";

const WIDTH = 78;
const OUTLINE_LINES = 8;
const HEADING = /^(?:#{1,3}|===) +(.+?)(?: \(.*\))?(?: ===)?$/;
const PIECE = new RegExp(`\\S.{0,${WIDTH - 1}}(?=\\s|$)|\\S+`, "g");

/** The gist of a text: its outline if it has sections, or else at most `limit` wrapped lines. */
export function excerpt(text: string, limit: number): string[] {
  const lines = plainText(text).split("\n").filter((line) => line.trim() !== "");
  // The words before a note's box are always the same. The agent repeats a relay's box anyway.
  if (lines[1]?.startsWith("┌") && !lines[0].includes("VERBATIM")) lines.shift();
  const outline = lines.flatMap((line, at) => {
    const title = HEADING.exec(line)?.[1];
    if (!title) return [];
    const next = lines[at + 1] ?? "";
    return !next || HEADING.test(next) ? title : `${title}: ${next.replace(/^[>-] /, "")}`;
  });
  if (outline.length > 0 && lines.length > limit) return cut(outline, OUTLINE_LINES, "section");
  return cut(lines.flatMap((line) => line.match(PIECE) ?? []), limit, "line");
}

function cut(lines: string[], limit: number, unit: string): string[] {
  const rest = `… ${count(lines.length - limit + 1, `more ${unit}`)}`;
  const kept = lines.length <= limit ? lines : [...lines.slice(0, limit - 1), rest];
  return kept.map((line) => truncate(line, WIDTH));
}
