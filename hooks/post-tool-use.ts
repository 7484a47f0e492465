// Notes an edit, and suggests the fix if it has left a lockfile stale.

import { defineHook, runHook } from "../lib/mod.ts";
import { remindAfterEdit } from "../lib/features/reminders/after_edit.ts";

const hook = defineHook({
  event: "PostToolUse",
  tools: ["edit"],
  run: [remindAfterEdit],
});

export default hook;
if (import.meta.main) await runHook(hook);
