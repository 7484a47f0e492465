// Runs the configured notifier when the agent waits.

import { defineHook, runHook } from "../lib/mod.ts";
import { runNotifier } from "../lib/features/notify/notify.ts";

const hook = defineHook({
  event: "Notification",
  // The user names the notifier, so this is the one script that may run any program.
  permissions: { run: "any" },
  run: [runNotifier],
});

export default hook;
if (import.meta.main) await runHook(hook);
