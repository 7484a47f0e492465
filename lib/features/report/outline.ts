// What every form of the report says, so that the forms differ only in their looks.

import { describeDuration, localTime, MINUTE } from "../../base/text/duration.ts";
import { count } from "../../base/text/plain.ts";
import type { CheckReport, FileReport, Loss, Report, Stopped, TurnReport } from "./report.ts";

/** How a thing should strike the reader. */
export type Tone = "good" | "bad" | "warn" | "plain";

/** One line of the report. All but `label` and `remark` come from the session. */
export interface Item {
  tone: Tone;
  label: string;
  /** A name, a path or a call. */
  subject?: string;
  remark?: string;
  detail?: string;
  /** What the reader may run about it, and what for. */
  action?: [purpose: string, command: string];
}

/** Items under a heading. */
export interface Section {
  title: string;
  items: Item[];
}

/** How much a form shows. */
export interface Limits {
  items: number;
  turns: number;
  files: number;
}

/** The limits of a form that shows it all. */
export const EVERYTHING: Limits = { items: Infinity, turns: Infinity, files: Infinity };

const MOST_NAMED = 3;
const CHECK_LOOKS: Record<CheckReport["state"], [Tone, string]> = {
  "passed": ["good", "passed"],
  "failed": ["bad", "failed"],
  "failed-before": ["warn", "failed before"],
  "stale": ["warn", "stale"],
  "not-run": ["warn", "not run"],
};

/** The verdict in a word, and in sentences. A pass is never told without what was done to get it. */
export function headlineOf(report: Report): { tone: Tone; title: string; text: string } {
  const { verdict, summary, weakened } = report;
  const tones = {
    verified: "good",
    failing: "bad",
    unverified: "warn",
    unchanged: "plain",
  } as const;
  const title = verdict[0].toUpperCase() + verdict.slice(1);
  if (weakened.length === 0) return { tone: tones[verdict], title, text: summary };
  return {
    tone: verdict === "failing" ? "bad" : "warn",
    title: `${title}, ${verdict === "verified" ? "but" : "and"} weakened`,
    text: `${summary} ${count(weakened.length, "change makes", "changes make")} checks easier.`,
  };
}

/** The session's size, in a few phrases. */
export function totalsOf({ turns }: Report): string[] {
  const files = turns.flatMap(({ files }) => files);
  const paths = new Set(files.map(({ path }) => path));
  const commits = turns.flatMap(({ commits }) => commits).length;
  const pushes = turns.flatMap(({ pushes }) => pushes).length;
  return [
    count(turns.length, "turn") + (turns[0] ? durationOf(turns[0], turns.at(-1)!, " in ") : ""),
    paths.size > 0 && `${count(paths.size, "file")} ${countsOf(...files)}`.trim(),
    commits > 0 && count(commits, "commit"),
    pushes > 0 && count(pushes, "push", "pushes"),
  ].filter((phrase) => phrase !== false);
}

/** The time from one turn's start to another's end, after `lead`. Empty if under a minute. */
export function durationOf(first: TurnReport, last: TurnReport, lead: string): string {
  const span = Date.parse(last.lastActiveAt) - Date.parse(first.begunAt);
  return span >= MINUTE ? lead + describeDuration(span) : "";
}

/** The lines added and removed in some files: "+12 -3". Empty if none was counted. */
export function countsOf(...files: FileReport[]): string {
  const sum = (key: "added" | "removed") => files.reduce((sum, file) => sum + (file[key] ?? 0), 0);
  return files.some(({ added }) => added !== undefined)
    ? `+${sum("added")} -${sum("removed")}`
    : "";
}

/** What needs attention, most pressing first. */
export function sectionsOf(report: Report, { items: most }: Limits): Section[] {
  const weakened = report.weakened.map(({ path, line, kind, text }): Item => (
    {
      tone: "warn",
      label: kind.replace(/\W+/g, " "),
      subject: line ? `${path}:${line}` : path,
      detail: text,
    }
  ));
  const losses = [
    ...report.unsaved.map(({ text }): Item => ({ tone: "warn", label: "not saved", detail: text })),
    ...report.lost.flatMap(lossItems).reverse(),
  ];
  return [
    { title: "Checks", items: report.checks.map(checkItem) },
    { title: "Weakened", items: atMost(weakened, most) },
    { title: "Lost", items: atMost(losses, most) },
    { title: "Stopped", items: atMost(report.stopped.map(stopItem).reverse(), most) },
  ].filter(({ items }) => items.length > 0);
}

// Undo's warning has a line for each kind of loss, which may end in the command that mends it.
function lossItems({ turn, text, paths }: Loss): Item[] {
  const named = paths.slice(0, MOST_NAMED).join(", ") + (paths.length > MOST_NAMED ? ", …" : "");
  return text.split("\n").map((line, at) => {
    const [told, command] = line.replace(/^This turn/, `Turn ${turn}`).split(/ To [\w ]+: /);
    const subject = at === 0 && !told.includes(paths[0]) ? named : undefined;
    return {
      tone: "bad",
      label: "lost",
      subject,
      detail: told,
      action: command ? ["restore", command] : undefined,
    };
  });
}

function checkItem({ id, state, why, detail }: CheckReport): Item {
  const [tone, label] = CHECK_LOOKS[state];
  return { tone, label, subject: id, remark: why, detail: state === "stale" ? undefined : detail };
}

function stopItem({ call, rule, verdict, count, unanswered, granted, command }: Stopped): Item {
  const remark = [count > 1 && `${count} times`, granted && "allowed later"].filter(Boolean);
  return {
    tone: granted ? "plain" : "warn",
    label: verdict === "deny" ? "denied" : unanswered ? "unanswered" : "asked",
    subject: call,
    remark: remark.join(", "),
    detail: rule && `rule ${rule}`,
    action: command ? ["allow", command] : undefined,
  };
}

/** A turn's files, commits and pushes. */
export function itemsOf(turn: TurnReport, limits: Limits): Item[] {
  const files = turn.files.map((file): Item => (
    { tone: "plain", label: file.change, subject: file.path, remark: countsOf(file) }
  ));
  return [...atMost(files, limits.files), ...atMost(gitItemsOf(turn), limits.items)];
}

/** A turn's commits and pushes. */
export function gitItemsOf({ commits, pushes }: TurnReport): Item[] {
  return [
    ...commits.map(({ hash, subject }): Item => (
      { tone: "plain", label: "commit", subject: hash.slice(0, 7), detail: subject }
    )),
    ...pushes.map(({ to, hash }): Item => (
      { tone: "plain", label: "pushed", subject: hash.slice(0, 7), detail: `to ${to}` }
    )),
  ];
}

/** The turns that fit: the latest, and before all those that did something. */
export function turnsWithin({ turns }: Report, limits: Limits): TurnReport[] {
  if (turns.length <= limits.turns) return turns;
  const busy = turns.filter((turn) =>
    turn.revert || turn.revertedAt || turn.files.length + turn.pushes.length > 0
  );
  return (busy.length > 0 ? busy : turns).slice(-limits.turns);
}

/** What is said of a turn that has not ended, or was taken back. Empty for any other. */
export function statusOf({ finished, revertedAt }: TurnReport): string {
  return [!finished && "not finished", revertedAt && `reverted ${localTime(revertedAt)}`]
    .filter(Boolean).join(", ");
}

/** What stands for the prompt of a turn that nobody typed. */
export const NO_PROMPT = "(no prompt)";

function atMost(items: Item[], most: number): Item[] {
  if (items.length <= most + 1) return items;
  const rest: Item = { tone: "plain", label: "and", remark: `${items.length - most} more` };
  return [...items.slice(0, most), rest];
}
