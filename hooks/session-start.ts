// Gives the agent the project's context, and tells the user if the kit is degraded.

import { injectContext } from "../lib/context/inject.ts";
import { reportHealth } from "../lib/health/report.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { gatherFacts } from "../lib/reminders/facts.ts";
import { observeForReminders } from "../lib/reminders/observe.ts";

const hook = defineHook({
  event: "SessionStart",
  timeout: 45,
  statusMessage: "Loading project context",
  permissions: { run: ["git"], sys: ["statfs"] },
  run: [injectContext, observeForReminders, gatherFacts, reportHealth],
});

export default hook;
if (import.meta.main) await runHook(hook);
