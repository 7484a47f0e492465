// Fits parts into a budget, and what that leaves into one answer.

import { count, truncate } from "../../base/text/plain.ts";
import { type Entry, textAfter } from "./entries.ts";
import type { Part, Source } from "./source.ts";

const INTRO = "Project context from hooktalk, this project's hook kit. It needs no reply.";
const NAMED_AT_MOST = 600;
const FOLLOWS = "\n\nMore follows with your next tool call, from: ";
const FOLLOWING_NAMED = 200;
// Each later answer repeats the introduction and the head of each part that it continues.
const LATER_ANSWER = 1000;

/** A part on its way to the agent. */
export type Piece = Part & Pick<Source, "key" | "share" | "scoped">;

/** The characters that a packet and the scoped notes may take, and that one answer holds. */
export interface Room {
  packet: number;
  scoped: number;
  answer: number;
}

/** One answer, and by source the entries that are within the budget but must wait for the next. */
export interface Packed {
  text: string;
  waiting: Map<string, Entry[]>;
  /** What the answer holds of each source, and what the budget left out. */
  sizes: { key: string; characters: number; entries: number; leftOut: number }[];
}

type Plan = Map<Piece, Entry[]>;

/** Makes the next answer from pieces in their order of worth. Its text is empty if they are. */
export function pack(pieces: Piece[], room: Room): Packed {
  const planWith = (reserve: number): Plan =>
    new Map([true, false].flatMap((scoped) => {
      const group = pieces.filter((piece) => Boolean(piece.scoped) === scoped);
      const budget = scoped ? room.scoped : room.packet;
      const isOverfull = INTRO.length + sizeOf(group) > room.answer;
      const laterAnswers = isOverfull ? Math.floor(budget / room.answer) : 0;
      const overhead = INTRO.length + laterAnswers * LATER_ANSWER + reserve;
      return [...share(group, budget - overhead, room.answer * 0.8)];
    }));
  // Naming what is left out takes room too, and so may leave out more.
  let plan = planWith(0);
  for (let reserve = 0; omissions(plan).length > reserve;) {
    plan = planWith(reserve = omissions(plan).length);
  }

  const footer = omissions(plan);
  const planned = [...plan].map(([piece, entries]) => ({ ...piece, entries, all: piece.entries }));
  const packed: Packed = { text: "", waiting: new Map(), sizes: [] };
  const left = room.answer - INTRO.length - footer.length;
  const answer = share(
    planned,
    sizeOf(planned) <= left ? left : left - FOLLOWS.length - FOLLOWING_NAMED,
  );
  for (const piece of planned) {
    const { key, entries, all } = piece;
    const given = new Set(answer.get(piece));
    const text = render(piece, [...given]);
    packed.text += text;
    if (given.size < entries.length) packed.waiting.set(key, entries.filter((e) => !given.has(e)));
    const leftOut = all.length - entries.length;
    packed.sizes.push({ key, characters: text.length, entries: given.size, leftOut });
  }
  // What does not fit an empty answer would wait for ever.
  if (packed.text === "") packed.waiting.clear();
  const following = planned.filter(({ key }) => packed.waiting.has(key))
    .map(({ where, title }) => where ?? title).join(", ");
  const ending = footer + (following && FOLLOWS + truncate(following, FOLLOWING_NAMED));
  if (packed.text || ending) packed.text = INTRO + packed.text + ending;
  return packed;
}

function sizeOf(pieces: Piece[]): number {
  return pieces.reduce((sum, piece) => sum + render(piece, piece.entries).length, 0);
}

// Each piece first gets its share, so that one long note cannot crowd out all that follow it.
function share(pieces: Piece[], budget: number, longest = budget): Plan {
  const plan: Plan = new Map();
  let left = budget;
  for (const isFirstRound of [true, false]) {
    for (const piece of pieces) {
      left += render(piece, plan.get(piece) ?? []).length;
      const possible = piece.entries.filter(({ text }) => text.length < Math.min(longest, budget));
      const room = isFirstRound ? Math.min(left, budget * piece.share) : left;
      plan.set(piece, take(piece, possible, room));
      left -= render(piece, plan.get(piece)!).length;
    }
  }
  return plan;
}

function take(piece: Piece, entries: Entry[], room: number): Entry[] {
  let left = room - headOf(piece).length;
  const end = entries.findIndex((entry, at) =>
    (left -= textAfter(entries[at - 1], entry).length) < 0
  );
  return end < 0 ? entries : entries.slice(0, end);
}

function headOf({ title, where, lead }: Piece): string {
  return `\n\n=== ${title}${where ? ` (${where})` : ""} ===${lead ? `\n${lead}\n` : ""}`;
}

function render(piece: Piece, entries: Entry[]): string {
  if (entries.length === 0) return "";
  return headOf(piece) + entries.map((entry, at) => textAfter(entries[at - 1], entry)).join("");
}

function omissions(plan: Plan): string {
  const cut = [...plan].filter(([piece, planned]) => planned.length < piece.entries.length);
  let text = cut.length > 0 ? "\n\nLeft out for size; read the file when you need it:" : "";
  for (const [at, [{ title, where, entries }, { length }]] of cut.entries()) {
    if (text.length > NAMED_AT_MOST) return `${text}\n- and ${count(cut.length - at, "more note")}`;
    const amount = length ? `${entries.length - length} of ${entries.length} entries` : "all";
    text += `\n- ${where ?? title}: ${amount}`;
  }
  return text;
}
