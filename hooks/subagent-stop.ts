// Adds the subagent's result to the handoff.

import { addToHandoff } from "../lib/features/handoff/save.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "SubagentStop",
  run: [addToHandoff],
});

export default hook;
if (import.meta.main) await runHook(hook);
