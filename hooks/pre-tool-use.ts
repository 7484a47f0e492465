// The gate: denies a tool call, holds it for the user, or abstains.

import { judgeToolCall } from "../lib/gate/judge.ts";
import { bestEffort, defineHook, runHook } from "../lib/mod.ts";
import { observeForReminders } from "../lib/reminders/observe.ts";

const hook = defineHook({
  event: "PreToolUse",
  tools: ["shell", "read", "edit"],
  run: [judgeToolCall, bestEffort(observeForReminders)],
});

export default hook;
if (import.meta.main) await runHook(hook);
