// What joins and leaves the pending notices of a session before an answer is put together.

import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { sessionStatus } from "../state/presence.ts";
import {
  isDue,
  isFor,
  isTypedPrompt,
  type Ledger,
  outlivesSession,
  type Pending,
} from "./ledger.ts";
import { isForUser, type Notice } from "./notice.ts";

/** Adds new notices to the ledger, takes over those of ended sessions, and drops spent ones. */
export function takeIn(
  ledger: Ledger,
  notices: Notice[],
  event: HookEvent,
  project: Project,
): void {
  if (isTypedPrompt(event) && event.attended) adoptOrphans(ledger, event, project);
  for (const notice of notices) {
    if (!isDue(ledger, notice, event) || isClaimedElsewhere(ledger, notice, event, project)) {
      continue;
    }
    // The user never sees a subagent's replies, so what is for them goes through the main agent.
    const agent = isForUser(notice) && notice.kind !== "suggest" ? undefined : event.agent?.id;
    const fresh: Pending = {
      ...notice,
      session: event.sessionId,
      agent,
      stage: "held",
      at: Date.now(),
    };
    const twin = ledger.pending.find((other) =>
      other.session === fresh.session && other.agent === agent && other.id === notice.id &&
      (notice.id !== "" || other.text === notice.text)
    );
    if (!twin) ledger.pending.push(fresh);
    // What was sent in this turn waits for its receipt. At a new prompt it is asked for again.
    else if (twin.stage !== "sent" || isTypedPrompt(event)) {
      Object.assign(twin, fresh, twin.stage === "queued" && { stage: "queued" });
    }
  }
  ledger.pending = ledger.pending.filter((pending) =>
    !isFor(event, pending) || isDue(ledger, pending, event)
  );
}

/** Lets go of what a turn or a session that is over can no longer deliver. */
export function letGo(ledger: Ledger, event: HookEvent): void {
  const { name, sessionId } = event;
  if (name === "Stop" || name === "StopFailure" || name === "SessionEnd") {
    delete ledger.turns[sessionId];
  }
  if (name === "StopFailure") {
    for (const pending of ledger.pending) if (isFor(event, pending)) pending.claimedUntil = 0;
  }
  if (name === "SubagentStop") {
    ledger.pending = ledger.pending.filter((pending) => !pending.agent || !isFor(event, pending));
  }
  if (name === "SessionEnd") {
    ledger.pending = ledger.pending.filter((p) => p.session !== sessionId || outlivesSession(p));
    ledger.tidiedAt = Date.now();
  }
}

/** Takes back what this Stop had settled, as the turn goes on: the agent may yet relay its boxes. */
export function keepTurnOpen(ledger: Ledger, event: HookEvent): void {
  for (const pending of ledger.pending) {
    if (isFor(event, pending) && pending.stage === "owed") pending.stage = "sent";
  }
}

function adoptOrphans(ledger: Ledger, event: HookEvent, project: Project): void {
  for (const pending of ledger.pending) {
    if (pending.session === event.sessionId || !outlivesSession(pending)) continue;
    const isNew = !ledger.pending.some((other) => isFor(event, other) && other.id === pending.id);
    if (sessionStatus(project, pending.session) !== "ended") continue;
    if (isNew) Object.assign(pending, { session: event.sessionId, stage: "held" });
    else pending.at = 0;
  }
}

function isClaimedElsewhere(
  ledger: Ledger,
  { id, every }: Notice,
  event: HookEvent,
  project: Project,
): boolean {
  if (!every || every === "session") return false;
  return ledger.pending.some((other) =>
    other.id === id && other.session !== event.sessionId &&
    (other.claimedUntil ?? 0) > Date.now() && sessionStatus(project, other.session) !== "ended"
  );
}
