// The report as one page, which loads nothing and runs nothing.

import { localTime } from "../../base/text/duration.ts";
import { count, oneLine, plainText } from "../../base/text/plain.ts";
import { formatOf } from "../../hosts/transcripts/mod.ts";
import type { Room } from "./diff_reader.ts";
import type { ShownDiff } from "./diffs.ts";
import {
  countsOf,
  durationOf,
  EVERYTHING,
  gitItemsOf,
  headlineOf,
  type Item,
  NO_PROMPT,
  sectionsOf,
  statusOf,
  type Tone,
  totalsOf,
} from "./outline.ts";
import { STYLE } from "./page_style.ts";
import type { FileReport, Report, TurnEvent, TurnReport } from "./report.ts";

/** How every such page begins. */
export const PAGE_MARK = "<!doctype html><!-- hooktalk report -->";

const MOST = { lines: 30_000, files: 100, events: 24, title: 200 };
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";
const EVENT_LOOKS: Record<TurnEvent["what"], [Tone, string]> = {
  "passed": ["good", "passed"],
  "failed": ["bad", "failed"],
  "failed-before": ["warn", "failed before"],
  "unrun": ["warn", "could not run"],
  "deny": ["warn", "denied"],
  "ask": ["warn", "asked"],
  "granted": ["plain", "allowed"],
  "sent-back": ["plain", "sent back"],
  "weakened": ["warn", "weakened"],
};

type DiffOf = (turnId: string, place: number) => ShownDiff;

class Markup {
  constructor(readonly text: string) {}
}

type Part = Markup | string | number | false | undefined | Part[];

// Whatever is put in is text, unless this function made it.
function markup(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(strings.reduce((all, next, at) => all + escaped(parts[at - 1]) + next));
}

function escaped(part: Part): string {
  if (part instanceof Markup) return part.text;
  if (Array.isArray(part)) return part.map(escaped).join("");
  return String(part || "").replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** The room for diffs on a page, which its turns share evenly. */
export function roomOnPage({ turns }: Report): Room {
  const turn = Math.ceil(MOST.lines / Math.max(5, turns.filter(({ files }) => files[0]).length));
  return { turn, file: Math.min(500, Math.ceil(turn / 2)) };
}

/** The whole page. */
export function asPage(report: Report, diffOf: DiffOf): string {
  const { tone, title, text } = headlineOf(report);
  const { session, host, turns } = report;
  const day = localTime(turns[0]?.begunAt).slice(0, 10);
  const sections = sectionsOf(report, EVERYTHING).map(({ title, items }) =>
    markup`<section><h2>${title}</h2><ul class="card items">${items.map(itemOf)}</ul></section>`
  );
  return PAGE_MARK + markup`
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title} · hooktalk report</title><style>${new Markup(STYLE)}</style></head>
<body><main><header class="card ${tone}">
<p class="origin">${
    oneLine(
      [formatOf(host ?? "")?.label ?? host, day, `session ${session}`].filter(Boolean).join(" · "),
    )
  }</p>
<h1>${title}</h1><p>${text}</p>
<ul class="totals">${totalsOf(report).map((phrase) => markup`<li>${phrase}</li>`)}</ul></header>
${sections}
<section><h2>Turns</h2><ol class="timeline">${turns.map((turn) => turnOf(turn, day, diffOf))}</ol>
</section><footer>Made by hooktalk from its own record. Secrets are masked by their form.</footer>
</main></body></html>
`.text;
}

function itemOf({ tone, label, subject, remark, detail, action }: Item): Markup {
  const rest = [remark, detail && oneLine(detail, 2000)].filter(Boolean).join(": ");
  return markup`<li><span class="tag ${tone}">${label}</span><div>${[
    subject && markup`<code>${oneLine(subject, 2000)}</code> `,
    rest && markup`<span class="${subject && "quiet"}">${rest}</span>`,
    action && commandOf(...action),
  ]}</div></li>`;
}

function commandOf(purpose: string, command: string): Markup {
  return markup`<p class="command">To ${purpose}: <kbd>${oneLine(command, Infinity)}</kbd></p>`;
}

function turnOf(turn: TurnReport, firstDay: string, diffOf: DiffOf): Markup {
  const { id, prompt, begunAt, files, events, revert } = turn;
  const status = statusOf(turn);
  const time = localTime(begunAt);
  const date = time.startsWith(firstDay) ? "" : `${time.slice(0, 10)} · `;
  const inGit = gitItemsOf(turn);
  const more = files.length - MOST.files;
  return markup`
<li class="${toneOf(turn)}" id="${id}"><time datetime="${begunAt}">${time.slice(-5)}</time>
<article class="card"><p class="origin">${date}turn ${id}${durationOf(turn, turn, " · ")}${
    status !== "" && markup` <span class="tag warn">${status}</span>`
  }</p><h3 class="${prompt.length > MOST.title && "long"}">${
    plainText(prompt).trim() || NO_PROMPT
  }</h3>${[
    events.length > 0 && markup`<ol class="events">${eventsOf(events)}</ol>`,
    files.slice(0, MOST.files).map((file, place) => fileOf(file, diffOf(id, place))),
    more > 0 && markup`<p class="remark">Cut: ${count(more, "more file")} not shown.</p>`,
    inGit.length > 0 && markup`<ul class="items">${inGit.map(itemOf)}</ul>`,
    revert && commandOf("revert", revert),
  ]}</article></li>`;
}

// A turn has the colour of the worst among its findings and the last results of its checks.
function toneOf({ events, finished }: TurnReport): Tone {
  const checks = events.filter(({ what }) => /^(passed|failed|unrun|weakened)/.test(what));
  const last = new Map(checks.map(({ subject, what }) => [subject, EVENT_LOOKS[what][0]]));
  const tones = [...last.values(), finished ? "plain" : "warn"];
  return (["bad", "warn", "good"] as const).find((tone) => tones.includes(tone)) ?? "plain";
}

function eventsOf(events: TurnEvent[]): Part {
  const earlier = events.length - MOST.events;
  return [
    earlier > 0 && markup`<li class="tag plain">${earlier} earlier</li>`,
    events.slice(-MOST.events).map(({ what, subject, count }) => {
      const [tone, label] = EVENT_LOOKS[what] ?? ["plain", what];
      const name = subject && markup` <code>${oneLine(subject, 60)}</code>`;
      return markup`<li class="tag ${tone}">${label}${name}${count > 1 && ` ×${count}`}</li>`;
    }),
  ];
}

function fileOf(file: FileReport, { lines, remark }: ShownDiff): Markup {
  const [added, removed] = countsOf(file).split(" ");
  return markup`<details><summary><code>${oneLine(file.path, 1000)}</code>${[
    file.change !== "changed" && markup`<span class="quiet">${file.change}</span>`,
    added && markup`<span class="counts"><ins>${added}</ins> <del>${removed}</del></span>`,
  ]}</summary>${[
    lines.length > 0 && markup`<pre>${hunksOf(lines)}</pre>`,
    remark && markup`<p class="remark">${remark}</p>`,
  ]}</details>`;
}

// Each line carries its number: in the old file if it was removed, and else in the new one.
function hunksOf(lines: string[]): Markup[] {
  let [old, next] = [0, 0];
  return lines.map((line) => {
    if (line[0] === "+") return markup`<ins data-n="${next++}">${line}</ins>`;
    if (line[0] === "-") return markup`<del data-n="${old++}">${line}</del>`;
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (hunk) [old, next] = [Number(hunk[1]), Number(hunk[2])];
    if (hunk || line[0] === "\\") return markup`<i>${line}</i>`;
    old++;
    return markup`<span data-n="${next++}">${line}</span>`;
  });
}
