// Saves the handoff, has the context given again afterwards, and tells the summariser what to keep.

import { rearmContext } from "../lib/features/context/memory.ts";
import { storeMap } from "../lib/features/context/repo_map.ts";
import { saveHandoff } from "../lib/features/handoff/save.ts";
import { guideTheSummary } from "../lib/features/handoff/summary_guide.ts";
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
