// The probes of the delivery matrix, batched into as few sessions as can be told apart.

import { CELLS, isHidden } from "../../dispatch/matrix.ts";
import { bash } from "../support/anthropic_model.ts";
import type { Session } from "./play.ts";

export const SUBAGENT = {
  name: "Agent",
  input: {
    description: "Look",
    prompt: "Look around",
    subagent_type: "general-purpose",
    run_in_background: false,
  },
};

/** Reaches every event that a headless host has, and has a request after each. */
export const TOUR = {
  prompts: ["One", "Two", "Three", "/compact", "Four"],
  script: [bash("work 1"), bash("false"), { tools: [SUBAGENT] }],
};
const FAILURE = { prompts: ["One", "Two"], script: [{ error: 500 }] };

// The host also fires SubagentStop for its summariser, with an empty type.
export const matcherFor = (event: string) =>
  event === "SubagentStop" ? "general-purpose" : undefined;

// Notification fires only in the terminal interface.
export const cells = CELLS.filter(({ event }) => event !== "Notification").map((cell) => ({
  ...cell,
  matcher: matcherFor(cell.event),
  hidden: cell.letters.includes("U") && isHidden(cell),
}));
const failing = cells.filter(({ event }) => event === "StopFailure");
const steering = cells.filter(({ letters }) => /[BH]/.test(letters));
const quiet = cells.filter((cell) => !failing.includes(cell) && !steering.includes(cell));

export const MATRIX: Record<string, Session> = {
  "answers that steer nothing": { ...TOUR, probes: quiet },
  "answers around an automatic compaction": {
    prompts: ["One", "Two", "Three"],
    script: [{ text: "Done." }, { ...bash("work"), tokens: 975_000 }],
    probes: quiet.filter(({ event }) => event.endsWith("Compact"))
      .map((cell) => ({ ...cell, matcher: "auto", hidden: true })),
  },
  "answers to StopFailure": { ...FAILURE, probes: failing },
  ...Object.fromEntries(
    steering.map((cell) => [`${cell.event} ${cell.output}`, { ...TOUR, probes: [cell] }]),
  ),
};
