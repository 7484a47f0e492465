// Gives the agent the project's context, and tells the user if the kit is degraded.

import { injectContext } from "../lib/context/inject.ts";
import { reportHealth } from "../lib/health/report.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "SessionStart",
  timeout: 45,
  statusMessage: "Loading project context",
  run: [injectContext, reportHealth],
});

export default hook;
if (import.meta.main) await runHook(hook);
