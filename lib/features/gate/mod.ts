// The gate: denies a tool call, holds it for the user, or abstains.

export { DEFAULT_SETTINGS, gateSection } from "./config.ts";
export { failedRuleExamples } from "./examples.ts";
export { judge, judgeToolCall, rawGateConfig } from "./judge.ts";
export { showCommand, showPath } from "./rules/finding.ts";
