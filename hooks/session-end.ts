// Tidies up, silently.

import { removeStaleState } from "../lib/cleanup/stale_state.ts";
import { checkReceipts } from "../lib/delivery/receipts.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "SessionEnd",
  run: [checkReceipts, removeStaleState],
});

export default hook;
if (import.meta.main) await runHook(hook);
