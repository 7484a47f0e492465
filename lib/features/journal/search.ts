import { readText } from "../../base/system/files.ts";
import { unescaped } from "../../base/text/markdown.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { Project } from "../../core/project/project.ts";
import { bodyOf, listPages, type Page } from "./page.ts";

const BEFORE = 50;
const AFTER = 90;
const SNIPPETS = 3;

/** A session that holds every word, and the places where it does. */
export interface Match {
  page: Page;
  snippets: string[];
}

/** The sessions that hold every word or phrase, in any letter case, the latest first. */
export function searchJournal(project: Project, words: string[]): Match[] {
  const patterns = words.map((word) =>
    new RegExp(word.normalize().trim().split(/\s+/).map(RegExp.escape).join("\\s+"), "iu")
  );
  return listPages(project).flatMap((page) => {
    const text = unescaped(bodyOf(readText(page.path) ?? "")).normalize();
    if (!patterns.every((pattern) => pattern.test(text))) return [];
    return [{ page, snippets: snippetsOf(text, patterns) }];
  });
}

function snippetsOf(whole: string, patterns: RegExp[]): string[] {
  // The title is shown anyway, and repeats a prompt.
  const text = whole.slice(whole.indexOf("\n") + 1);
  const places = patterns.map((pattern) => text.search(pattern)).filter((at) => at >= 0);
  const snippets: string[] = [];
  let end = 0;
  for (const at of places.sort((a, b) => a - b)) {
    if (at < end || snippets.length === SNIPPETS) continue;
    const lineStart = text.lastIndexOf("\n", at) + 1;
    const lineEnd = (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
    const start = Math.max(lineStart, at - BEFORE);
    end = Math.min(lineEnd, at + AFTER);
    const line = oneLine(text.slice(start, end).replace(/^> /, "").toWellFormed());
    snippets.push(`${start > lineStart ? "…" : ""}${line}${end < lineEnd ? "…" : ""}`);
  }
  return snippets;
}
