// What joins and leaves the pending notices of a session before an answer is put together.

import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { sessionStatus } from "../state/presence.ts";
import { isDue, type Ledger, type Pending } from "./ledger.ts";
import { isForUser, type Notice } from "./notice.ts";

/** Whether the event is a prompt that a person typed. */
export function isTypedPrompt(event: HookEvent): boolean {
  return event.name === "UserPromptSubmit" && event.typed;
}

/** Whether a pending notice belongs to the agent that the event comes from. */
export function isFor(event: HookEvent, pending: Pending): boolean {
  return pending.session === event.sessionId && pending.agent === event.agent?.id;
}

/** Whether a notice may be the only copy of a warning. A throttled one comes again by itself. */
export function outlivesSession({ kind, every, shown }: Pending): boolean {
  return !every && !shown && (kind === "relay" || kind === "warn" || kind === "critical");
}

/** Whether the event concerns any pending notice, its own or one that it could take over. */
export function hasBusiness(ledger: Ledger, event: HookEvent): boolean {
  // Rewriting the ledger at the end of each session keeps cleanup from taking long throttles.
  if (event.name === "SessionEnd") {
    return Object.keys(ledger.spent).length + ledger.pending.length > 0;
  }
  if (event.name === "Stop" && event.sessionId in ledger.turns) return true;
  return ledger.pending.some((pending) =>
    isFor(event, pending) || (isTypedPrompt(event) && outlivesSession(pending))
  );
}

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
