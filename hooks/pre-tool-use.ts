// The gate: finds what is wrong with a call, saves what it would change, and then denies it, holds
// it for the user, or abstains. Checks a commit or push, and gives the agent the context it lacks.

import { saveBeforeCall } from "../lib/core/changes/before_call.ts";
import { given, loading } from "../lib/core/protocol/hook.ts";
import { checkBeforeCall, hasChecks } from "../lib/features/checks/mod.ts";
import { injectMissing } from "../lib/features/context/mod.ts";
import { findObjections, giveVerdict } from "../lib/features/gate/mod.ts";
import { loadHandoffs } from "../lib/features/handoff/mod.ts";
import { observeForReminders, watchesLockfiles } from "../lib/features/reminders/mod.ts";
import { undoSettings, warnOfShortfall } from "../lib/features/undo/mod.ts";
import { looksForWeakening, watchForWeakening } from "../lib/features/weakening/mod.ts";
import { bestEffort, defineHook, runHook } from "../lib/mod.ts";
import { loadLineReader } from "../lib/shell/effects.ts";

const hook = defineHook({
  event: "PreToolUse",
  ceiling: 600,
  // The config names the checks, which may be any program.
  permissions: { run: "any" },
  run: [
    loading(loadLineReader),
    findObjections,
    bestEffort(
      given(saveBeforeCall, {
        keeping: undoSettings,
        readers: [hasChecks, watchesLockfiles, looksForWeakening],
      }),
    ),
    giveVerdict,
    bestEffort(warnOfShortfall),
    bestEffort(checkBeforeCall),
    bestEffort(watchForWeakening),
    bestEffort(given(injectMissing, loadHandoffs)),
    bestEffort(observeForReminders),
  ],
});

export default hook;
if (import.meta.main) await runHook(hook);
