import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { reviseState } from "../state/state.ts";
import { LEDGER, type Ledger, outlivesSession, type Pending } from "./ledger.ts";

/** Takes back the waiting notices that have stopped being true. `known` is a recent ledger. */
export function withdraw(
  project: Project,
  event: HookEvent,
  known: Ledger,
  isOutdated: (id: string) => boolean,
): void {
  const goes = (pending: Pending) =>
    (pending.session === event.sessionId || outlivesSession(pending)) && isOutdated(pending.id);
  if (!known.pending.some(goes)) return;
  reviseState(project, LEDGER, (ledger) => {
    ledger.pending = ledger.pending.filter((pending) => !goes(pending));
  });
}
