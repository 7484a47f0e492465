// Raises the reminders that are due, after settling those of a turn that was cut short.

import { injectOwed } from "../lib/features/context/inject.ts";
import { checkReceipts } from "../lib/core/delivery/receipts.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { remindAtPrompt } from "../lib/features/reminders/at_prompt.ts";

const hook = defineHook({
  event: "UserPromptSubmit",
  run: [checkReceipts, injectOwed, remindAtPrompt],
});

export default hook;
if (import.meta.main) await runHook(hook);
