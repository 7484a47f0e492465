// Gives the subagent the project's rules.

import { injectAtStart } from "../lib/features/context/start.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "SubagentStart",
  run: [injectAtStart],
});

export default hook;
if (import.meta.main) await runHook(hook);
