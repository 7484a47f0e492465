// Runs the configured notifier when the agent waits.

import { runNotifier } from "../lib/features/notify/mod.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "Notification",
  // The user names the notifier, which may be any program.
  permissions: { run: "any" },
  run: [runNotifier],
});

export default hook;
if (import.meta.main) await runHook(hook);
