// Gives the agent the project's notes, map and handoff, and tells the user if the kit is degraded.

import { injectPacket } from "../lib/context/start.ts";
import { catchUpAtStart } from "../lib/handoff/catch_up.ts";
import { reportHealth } from "../lib/health/report.ts";
import { exportAtStart } from "../lib/journal/auto_export.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { gatherFacts } from "../lib/reminders/facts.ts";
import { observeForReminders } from "../lib/reminders/observe.ts";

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
