// Shows the user any relay that the agent swallowed, and the warnings that waited for a pause.

import { checkReceipts } from "../lib/delivery/receipts.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "Stop",
  timeout: 30,
  statusMessage: "Wrapping up the turn",
  run: [checkReceipts],
});

export default hook;
if (import.meta.main) await runHook(hook);
