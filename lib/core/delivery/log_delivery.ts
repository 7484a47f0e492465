import type { Project } from "../project/project.ts";
import { appendLog } from "../state/log.ts";
import type { Pending } from "./ledger.ts";

/** Logs who delivered a notice. Plain background text without an id is not worth a line. */
export function logDelivery(
  project: Project,
  { session, pattern, id, title }: Pending,
  by: "agent" | "kit" | "context",
): void {
  if (id !== "") appendLog(project, { kind: "delivery", session, pattern, id, title, by });
}
