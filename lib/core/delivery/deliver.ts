import { box } from "../../base/text/box.ts";
import { maskSecrets } from "../../base/text/mask_secrets.ts";
import { plainText, truncate } from "../../base/text/plain.ts";
import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import type { Gate, Message } from "../protocol/patterns.ts";
import type { Answer, Channels } from "../protocol/provider.ts";
import { appendLog, logError } from "../state/log.ts";
import { readState, updateState } from "../state/state.ts";
import { hasBusiness, letGo, takeIn } from "./intake.ts";
import { isDue, LEDGER, type Ledger, prune } from "./ledger.ts";
import { logDelivery } from "./log_delivery.ts";
import { isForUser, type Notice, noticeOf } from "./notice.ts";
import { type Occasion, route, type Routed, SEPARATOR } from "./route.ts";

const REASON_LIMIT = 4000;
const CANNOT_ASK = "This needs the user's approval, which cannot be asked for here. " +
  "Do not work around it: have the user run the command or make the change.";

type Setting = Omit<Occasion, "durable"> & { project: Project };

/**
 * Merges a hook's messages, and those that waited for this event, into one answer within the
 * host's limits. What cannot go now is kept for the next event that can carry it.
 */
export function deliver(messages: Message[], setting: Setting): Answer {
  const { event, project, channels } = setting;
  const gates = event.name === "PreToolUse" ? messages.filter((m) => m.pattern === "gate") : [];
  const decision = decide(gates, channels);
  if (decision) logDecision(gates, decision, event, project);

  const { context, user, delivered } = routeNotices(noticesOf(messages, setting), setting);
  for (const { notice, by } of delivered) logDelivery(project, notice, by);
  if (event.name === "PreCompact" && channels.context > 0) {
    const guides = messages.flatMap((m) => m.pattern === "guideSummary" ? [plainText(m.text)] : []);
    context.push(truncate(guides.join(SEPARATOR), channels.context));
  }
  return {
    decision,
    context: context.join(SEPARATOR) || undefined,
    user: forUser(user),
  };
}

/** The answer for when not even the event could be read: only what needs no state. */
export function answerWithoutState(messages: Message[], channels: Channels): Answer {
  const boxes = messages.flatMap((m) => m.pattern === "escalate" ? [box(m.title, m.text)] : []);
  return {
    decision: decide(messages.filter((message) => message.pattern === "gate"), channels),
    user: forUser(channels.user ? boxes : []),
  };
}

// Hosts put a label of their own before the first line, which would push a box's top edge aside.
function forUser(boxes: string[]): string | undefined {
  return boxes.length > 0 ? ["A message from hooktalk:", ...boxes].join("\n") : undefined;
}

function decide(gates: Gate[], channels: Channels): Answer["decision"] {
  if (gates.length === 0) return undefined;
  const verdict = gates.some((gate) => gate.verdict === "deny") ? "deny" : "ask";
  const reasons = gates.filter((gate) => gate.verdict === verdict).map((gate) => gate.reason);
  // Some hosts run the tool when a deny has no reason.
  const reason = truncate(plainText([...new Set(reasons)].join("\n")).trim(), REASON_LIMIT) ||
    "A hook of this project stopped this call.";
  if (verdict === "deny" || channels.ask) return { verdict, reason };
  return { verdict: "deny", reason: `${reason}\n${CANNOT_ASK}` };
}

function logDecision(
  gates: Gate[],
  decision: NonNullable<Answer["decision"]>,
  event: HookEvent,
  project: Project,
): void {
  if (!("tool" in event)) return;
  const { command, paths, name } = event.tool;
  const { rule } = gates.find(({ verdict }) => verdict === decision.verdict) ?? gates[0];
  const subject = command ?? [name, ...paths].join(" ");
  appendLog(project, { kind: "gate", session: event.sessionId, ...decision, rule, subject });
}

function noticesOf(messages: Message[], { event, project }: Setting): Notice[] {
  return messages
    .filter((m) => m.pattern !== "gate" && m.pattern !== "silent" && m.pattern !== "guideSummary")
    .flatMap((message) => noticeOf(message, event, project) ?? [])
    // A scripted run's output stays clean. A warning at its start is not part of that output.
    .filter((notice) =>
      event.attended || !isForUser(notice) ||
      (event.name === "SessionStart" && notice.kind === "warn")
    );
}

function routeNotices(notices: Notice[], setting: Setting): Routed {
  const { event, project } = setting;
  const plan = (ledger: Ledger, durable: boolean): Routed => {
    takeIn(ledger, notices, event, project);
    const routed = route(ledger, { ...setting, durable });
    letGo(ledger, event);
    prune(ledger);
    for (const pending of ledger.pending) {
      for (const field of ["id", "title", "text"] as const) {
        pending[field] = maskSecrets(pending[field]);
      }
    }
    return routed;
  };
  if (isIdle(notices, setting)) return { context: [], user: [], delivered: [] };
  try {
    return updateState(project, LEDGER, (ledger) => plan(ledger, true));
  } catch (error) {
    logError(project, "delivery", error);
    return plan(LEDGER.initial(), false);
  }
}

// Most events have nothing to deliver, and should cost neither a lock nor a write.
function isIdle(notices: Notice[], { event, project }: Setting): boolean {
  const ledger = readState(project, LEDGER);
  try {
    return !hasBusiness(ledger, event) && !notices.some((notice) => isDue(ledger, notice, event));
  } catch {
    // The ledger is damaged, and updating it starts it afresh.
    return false;
  }
}
