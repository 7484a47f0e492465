// The gate: denies a tool call, holds it for the user, or abstains.

import { judgeToolCall } from "../lib/gate/judge.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "PreToolUse",
  tools: ["shell", "read", "edit"],
  run: [judgeToolCall],
});

export default hook;
if (import.meta.main) await runHook(hook);
