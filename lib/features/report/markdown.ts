// The report for a pull request or a CI summary. All that comes from the session is inline code,
// in which a forge makes no link, mention or markup.

import { codeSpan } from "../../base/text/markdown.ts";
import { count, oneLine } from "../../base/text/plain.ts";
import {
  EVERYTHING,
  headlineOf,
  type Item,
  itemsOf,
  type Limits,
  NO_PROMPT,
  sectionsOf,
  statusOf,
  totalsOf,
  turnsWithin,
} from "./outline.ts";
import type { Report, TurnReport } from "./report.ts";

const ONE_COMMENT: Limits = { items: 15, turns: 20, files: 15 };
// GitHub takes 65,536 characters in a comment or a description.
const LONGEST = 60_000;
const SIGNS = { good: "✅", bad: "❌", warn: "⚠️", plain: "" };

/** The report as Markdown: as much as fits a comment, or else `all`. */
export function asMarkdown(report: Report, { all = false } = {}): string {
  let limits = all ? EVERYTHING : ONE_COMMENT;
  let text = render(report, limits);
  while (!all && text.length > LONGEST && limits.turns > 1) {
    limits = { ...limits, turns: Math.floor(limits.turns / 2) };
    text = render(report, limits);
  }
  return text;
}

function render(report: Report, limits: Limits): string {
  const { tone, title, text } = headlineOf(report);
  const turns = turnsWithin(report, limits);
  const hidden = report.turns.length - turns.length;
  return [
    `## ${`${SIGNS[tone]} ${title}`.trim()}`,
    text,
    `${totalsOf(report).join(" · ")} · session ${code(report.session)}`,
    ...sectionsOf(report, limits)
      .flatMap(({ title, items }) => [`### ${title}`, items.map(lineOf).join("\n")]),
    turns.length > 0 && "### Turns",
    hidden > 0 && `${count(hidden, "other turn")} not shown.`,
    ...turns.flatMap((turn) => turnBlocks(turn, limits)),
  ].filter(Boolean).join("\n\n");
}

function turnBlocks(turn: TurnReport, limits: Limits): string[] {
  const { id, prompt, revert } = turn;
  const status = statusOf(turn);
  const lines = [
    ...itemsOf(turn, limits).map(lineOf),
    ...revert ? [`- to revert: ${code(revert)}`] : [],
  ];
  return [
    `**Turn ${id}**${status && ` (${status})`}: ${prompt ? code(prompt) : NO_PROMPT}`,
    lines.join("\n"),
  ];
}

function lineOf({ tone, label, subject, remark, detail, action }: Item): string {
  const name = tone === "plain" ? label : `**${label}**`;
  const line = [name, subject && code(subject), remark, detail && `· ${code(detail)}`];
  return `- ${line.filter(Boolean).join(" ")}${
    action ? `\n  - to ${action[0]}: ${code(action[1], 2000)}` : ""
  }`;
}

function code(text: string, limit = 300): string {
  return codeSpan(oneLine(text, limit));
}
