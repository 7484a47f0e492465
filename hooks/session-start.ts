// Gives the agent the project's notes, map and handoff, and tells the user if the kit is degraded.

import { injectPacket } from "../lib/features/context/start.ts";
import { catchUpAtStart } from "../lib/features/handoff/catch_up.ts";
import { reportHealth } from "../lib/features/health/report.ts";
import { exportAtStart } from "../lib/features/journal/auto_export.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { gatherFacts } from "../lib/features/reminders/facts.ts";
import { observeForReminders } from "../lib/features/reminders/observe.ts";

const hook = defineHook({
  event: "SessionStart",
  timeout: 45,
  statusMessage: "Loading project context",
  permissions: { run: ["git"], sys: ["statfs"] },
  run: [
    catchUpAtStart,
    injectPacket,
    exportAtStart,
    observeForReminders,
    gatherFacts,
    reportHealth,
  ],
});

export default hook;
if (import.meta.main) await runHook(hook);
