// Raises the reminders that are due, after settling those of a turn that was cut short.

import { injectOwed } from "../lib/context/inject.ts";
import { checkReceipts } from "../lib/delivery/receipts.ts";
import { defineHook, runHook } from "../lib/mod.ts";
import { remindAtPrompt } from "../lib/reminders/at_prompt.ts";

const hook = defineHook({
  event: "UserPromptSubmit",
  run: [checkReceipts, injectOwed, remindAtPrompt],
});

export default hook;
if (import.meta.main) await runHook(hook);
