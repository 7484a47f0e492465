// The terms in which an event's script connects the handoffs to the context packet.

import type { Project } from "../project/project.ts";
import type { EventBase } from "./events.ts";

/** Which handoff a session gets: its own, the whole of another, or one line about another. */
export interface Offer {
  sessionId: string;
  form: "own" | "whole" | "line" | "running";
}

/** One line, or a page of Markdown less the sections that are `skipped`. */
export type OfferedText =
  | { line: string }
  | { markdown: string; where: string; lead: string; skipped: string[] };

/** The records of earlier work. */
export interface Handoffs {
  /** Picks the one for a session whose context has begun afresh for the reason `source`. */
  choose(
    project: Project,
    session: Pick<EventBase, "sessionId" | "attended">,
    source: string,
  ): Offer | undefined;
  read(project: Project, offer: Offer): OfferedText | undefined;
}
