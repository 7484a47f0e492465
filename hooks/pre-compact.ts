// Saves the handoff, has the context given again afterwards, and tells the summariser what to keep.

import { rearmContext } from "../lib/context/memory.ts";
import { storeMap } from "../lib/context/repo_map.ts";
import { saveHandoff } from "../lib/handoff/save.ts";
import { guideTheSummary } from "../lib/handoff/summary_guide.ts";
import { defineHook, runHook } from "../lib/mod.ts";

const hook = defineHook({
  event: "PreCompact",
  timeout: 120,
  statusMessage: "Saving the handoff",
  permissions: { run: ["git"] },
  run: [rearmContext, saveHandoff, storeMap, guideTheSummary],
});

export default hook;
if (import.meta.main) await runHook(hook);
