// Saves the last handoff, exports the journal if that is automatic, and tidies up, silently.

import { removeStaleState } from "../lib/features/cleanup/stale_state.ts";
import { checkReceipts } from "../lib/core/delivery/receipts.ts";
import { saveHandoff } from "../lib/features/handoff/save.ts";
import { exportAtEnd } from "../lib/features/journal/auto_export.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "SessionEnd",
  permissions: { run: ["git"] },
  run: [checkReceipts, saveHandoff, exportAtEnd, removeStaleState],
});

export default hook;
if (import.meta.main) await runHook(hook);
