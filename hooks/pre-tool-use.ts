// The gate: denies a tool call, holds it for the user, or abstains.
// Also gives the agent, silently, the context that it has not had yet.

import { injectMissing } from "../lib/features/context/inject.ts";
import { judgeToolCall } from "../lib/features/gate/judge.ts";
import { bestEffort, defineHook, runHook } from "../lib/mod.ts";
import { observeForReminders } from "../lib/features/reminders/observe.ts";

const hook = defineHook({
  event: "PreToolUse",
  tools: ["shell", "read", "edit"],
  run: [judgeToolCall, bestEffort(injectMissing), bestEffort(observeForReminders)],
});

export default hook;
if (import.meta.main) await runHook(hook);
