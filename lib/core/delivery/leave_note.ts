import type { Project } from "../project/project.ts";
import { reviseState } from "../state/state.ts";
import { LEDGER } from "./ledger.ts";

/** Keeps a text for the next event that reaches a session's main agent. The caller masks it. */
export function leaveNote(project: Project, session: string, text: string): void {
  const notice = { kind: "inject", pattern: "inject", id: "", title: "", text } as const;
  reviseState(project, LEDGER, ({ pending }) => {
    pending.push({ ...notice, session, stage: "held", at: Date.now() });
  });
}
