// The built-in reminders and the team's own.

export { remindAfterEdit } from "./after_edit.ts";
export { remindAtPrompt } from "./at_prompt.ts";
export { warnAtStop } from "./at_stop.ts";
export { BUILTINS } from "./builtin/mod.ts";
export { remindersSection } from "./config.ts";
export { gatherFacts } from "./facts.ts";
export { observeForReminders } from "./observe.ts";
