// Saves the handoff, at most once in a cooldown. Shows the user any relay that the agent swallowed,
// and the warnings that waited for a pause.

import { checkReceipts } from "../lib/core/delivery/receipts.ts";
import { saveHandoffAtStop } from "../lib/features/handoff/save.ts";
import { warnOfBrokenConfig } from "../lib/features/health/broken_config.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { warnAtStop } from "../lib/features/reminders/at_stop.ts";
import { gatherFacts } from "../lib/features/reminders/facts.ts";

const hook = defineHook({
  event: "Stop",
  timeout: 30,
  statusMessage: "Wrapping up the turn",
  permissions: { run: ["git"], sys: ["statfs"] },
  run: [checkReceipts, saveHandoffAtStop, gatherFacts, warnAtStop, warnOfBrokenConfig],
});

export default hook;
if (import.meta.main) await runHook(hook);
