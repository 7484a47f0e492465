// The report for a terminal.

import { localTime } from "../../base/text/duration.ts";
import { count, oneLine } from "../../base/text/plain.ts";
import type { ShownDiff } from "./diffs.ts";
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

const ONE_SCREEN: Limits = { items: 5, turns: 5, files: 6 };
const WIDEST_COLUMN = 40;

/** The report as plain text: about a screen of it, or else `all`. */
export function asText(report: Report, { all = false } = {}): string {
  const limits = all ? EVERYTHING : ONE_SCREEN;
  const { title, text } = headlineOf(report);
  const turns = turnsWithin(report, limits);
  const hidden = report.turns.length - turns.length;
  const origin = [`Session ${report.session}`, report.host, localTime(report.turns[0]?.begunAt)];
  return [
    [
      `${title.toUpperCase()}: ${text.replaceAll(". ", ".\n")}`,
      totalsOf(report).join(", "),
      oneLine(origin.filter(Boolean).join(", ")),
    ],
    ...sectionsOf(report, limits).map(({ title, items }) => [title, ...linesOf(items)]),
    ...hidden > 0 ? [[`${count(hidden, "other turn")} not shown; --all shows everything.`]] : [],
    ...turns.map((turn) => turnLines(turn, limits)),
  ].map((lines) => lines.join("\n")).join("\n\n");
}

/** One turn with all its files, and with their diffs if those are given. */
export function turnAsText(turn: TurnReport, diffOf?: (place: number) => ShownDiff): string {
  const patches = !diffOf ? [] : turn.files.flatMap(({ path, change }, place) => {
    const { lines, remark } = diffOf(place);
    return [
      "",
      `--- ${change === "added" ? "/dev/null" : `a/${oneLine(path, Infinity)}`}`,
      `+++ ${change === "deleted" ? "/dev/null" : `b/${oneLine(path, Infinity)}`}`,
      ...lines,
      ...remark ? [`[${remark}]`] : [],
    ];
  });
  return [...turnLines(turn, EVERYTHING), ...patches].join("\n");
}

function turnLines(turn: TurnReport, limits: Limits): string[] {
  const { id, begunAt, prompt, revert } = turn;
  const when = [localTime(begunAt).slice(-5), statusOf(turn)].filter(Boolean).join(", ");
  return [
    `Turn ${id} (${when}): ${oneLine(prompt, limits === EVERYTHING ? 2000 : 70) || NO_PROMPT}`,
    ...linesOf(itemsOf(turn, limits)),
    ...revert ? [`  To revert: ${oneLine(revert, Infinity)}`] : [],
  ];
}

function linesOf(items: Item[]): string[] {
  const subjects = items.map(({ subject = "" }) => oneLine(subject));
  const widest = (texts: string[]) =>
    texts.reduce((most, { length }) => length > WIDEST_COLUMN ? most : Math.max(most, length), 0);
  const [labelWidth, subjectWidth] = [widest(items.map(({ label }) => label)), widest(subjects)];
  return items.flatMap(({ label, remark, detail, action }, at) => {
    const rest = [remark, detail && oneLine(detail, 300)].filter(Boolean).join(": ");
    const cells = [
      label.padEnd(labelWidth),
      subjects[at] && subjects[at].padEnd(subjectWidth),
      rest,
    ];
    const line = `  ${cells.filter(Boolean).join("  ")}`.trimEnd();
    if (!action) return [line];
    return [line, `${" ".repeat(labelWidth + 4)}To ${action[0]}: ${oneLine(action[1], Infinity)}`];
  });
}
