// The gate: denies a tool call, holds it for the user, or abstains.

export { grant, GRANT_LIFE, recentStops } from "./allow_once/grants.ts";
export { gateSection } from "./config.ts";
export { failedRuleExamples } from "./examples.ts";
export { judge, judgeToolCall, rawGateConfig } from "./judge.ts";
export { showCommand, showPath } from "./rules/finding.ts";
export { DEFAULT_SETTINGS } from "./settings.ts";
