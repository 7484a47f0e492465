// Turns a session's record into its report.

import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { plainText } from "../../base/text/plain.ts";
import { LEAVE_IT } from "../../core/delivery/wording.ts";
import type { Project } from "../../core/project/project.ts";
import { type Weakened, weakenedIn } from "../../core/turn/outcome.ts";
import type { Noted, Turn } from "../../core/turn/read.ts";
import { revertedAt } from "../../core/turn/reverts.ts";
import type { History } from "../../core/turn/outcome_so_far.ts";
import type { Loss, PlannedCheck, Report, Stopped, TurnEvent, TurnReport } from "./report.ts";
import { judge } from "./verdict.ts";
import { type Work, workOf } from "./work.ts";

/** The report on a session. `cli` is the words that start the kit's command line. */
export async function reportOn(
  project: Project,
  { sessionId, turns, until }: History,
  planned: PlannedCheck[],
  cli: string,
): Promise<Report> {
  const work = await workOf(project, turns, until);
  const known = new Set<string>();
  return {
    session: sessionId,
    host: turns.findLast(({ host }) => host)?.host,
    ...judge(turns, planned),
    weakened: weakenedIn(turns).map(({ path, line, kind, text }) => (
      { path: masked(path), line, kind, text: masked(text) }
    )),
    lost: turns.flatMap((turn) => lossesOf(turn, notesOf(turn, "lost").slice(-1))),
    unsaved: turns.flatMap((turn) => lossesOf(turn, notesOf(turn, "unsaved"))),
    stopped: stoppedIn(turns, cli),
    // A check at the session's start comes before any prompt, and is no turn.
    turns: turns.map((turn, place) => turnReport(project, turn, work[place], cli, known))
      .filter(({ prompt, files }, place) => prompt || files.length > 0 || turns[place].endedAt),
  };
}

// A terminal escape can hide a secret from the masking. A text without a secret stays exact.
function masked(text: string): string {
  const plain = plainText(text);
  const hidden = maskSecrets(plain);
  return hidden === plain ? text : hidden;
}

function notesOf({ notes }: Turn, kind: string): Noted[] {
  return notes.filter((note) => note.kind === kind);
}

function lossesOf({ id }: Turn, notes: Noted[]): Loss[] {
  return [...new Map(notes.map((note) => [note.text, note as Noted & Loss])).values()]
    .filter(({ text, count }) => text && count !== 0)
    .map(({ text, paths = [], command }) => (
      { turn: id, text: masked(text), paths: paths.map(masked), command }
    ));
}

function subjectOf({ subject = "" }: Noted, { root }: Turn): string {
  return masked(root ? String(subject).replaceAll(` ${root}/`, " ") : String(subject));
}

function stoppedIn(turns: Turn[], cli: string): Stopped[] {
  const stops = new Map<string, Stopped>();
  const byCode = new Map<unknown, Stopped>();
  for (const turn of turns) {
    for (const note of turn.notes) {
      const granted = note.kind === "grant" && byCode.get(note.code);
      if (granted) Object.assign(granted, { granted: true, command: undefined });
      if (note.kind !== "gate") continue;
      const { rule, verdict, reason } = note as Noted & Stopped;
      const call = subjectOf(note, turn);
      const key = [call, rule, verdict].join();
      const code = /.*\ballow ([0-9a-f]{8})$/ms.exec(String(reason))?.[1];
      const [count, command] = [(stops.get(key)?.count ?? 0) + 1, code && `${cli} allow ${code}`];
      const unanswered = verdict === "ask" && String(reason).includes(LEAVE_IT) || undefined;
      stops.set(key, { call, rule, verdict, count, unanswered, granted: false, command });
      byCode.set(code, stops.get(key)!);
    }
  }
  return [...stops.values()];
}

function turnReport(
  project: Project,
  turn: Turn,
  { lines, commits, pushes }: Work,
  cli: string,
  known: Set<string>,
): TurnReport {
  const { id, prompt, begunAt, endedAt, notes, before } = turn;
  const counts = new Map(lines.map(([path, ...counts]) => [path, counts]));
  const files = turn.files.map(({ path, kind }) => ({
    path: masked(path),
    change: kind === "modified" ? "changed" as const : kind,
    added: counts.get(path)?.[0] ?? undefined,
    removed: counts.get(path)?.[1] ?? undefined,
  }));
  const reverted = revertedAt(project, id);
  const canRevert = before && !reverted && files.length + commits.length > 0;
  return {
    id,
    prompt: masked(prompt),
    begunAt: new Date(begunAt).toISOString(),
    lastActiveAt: new Date(endedAt ?? notes.at(-1)?.at ?? begunAt).toISOString(),
    finished: endedAt !== undefined,
    files,
    commits,
    pushes,
    events: eventsOf(turn, known),
    revertedAt: reverted ? new Date(reverted).toISOString() : undefined,
    revert: canRevert ? `${cli} undo revert ${id}` : undefined,
  };
}

// Each note of weakening repeats what stands, so `known` gathers the findings told already.
function eventsOf(turn: Turn, known: Set<string>): TurnEvent[] {
  const happenings = (note: Noted): unknown[][] => {
    switch (note.kind) {
      case "check":
        return [[note.outcome, note.id]];
      case "gate":
      case "grant":
        return [[note.verdict ?? "granted", subjectOf(note, turn)]];
      case "delivery":
        return [["sent-back", ""]];
      case "weakened":
        return (note.findings as Weakened[])
          .filter(({ path, text }) => known.size < known.add(path + text).size)
          .map(({ path }) => ["weakened", masked(path)]);
      default:
        return [];
    }
  };
  const events: TurnEvent[] = [];
  for (const [what, subject] of turn.notes.flatMap(happenings)) {
    const last = events.at(-1);
    if (!last || last.what !== what || last.subject !== subject) {
      events.push({ what, subject, count: 1 } as TurnEvent);
    } else if (what !== "sent-back") last.count++;
  }
  return events;
}
