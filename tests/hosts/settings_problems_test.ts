import { claudeSettingsProblems } from "../../lib/hosts/claude/settings_problems.ts";
import { assert } from "../support/assert.ts";

Deno.test("a malformed hook voids the file under PreToolUse, and only itself under Stop", () => {
  const fatality = (event: string, fields: object) => {
    const hooks = [{ type: "command", command: "true", ...fields }];
    return claudeSettingsProblems({ hooks: { [event]: [{ hooks }] } }).map(({ fatal }) => fatal);
  };
  for (const slip of [{ args: "x" }, { args: [1] }, { type: "Command" }, { timeout: "5" }]) {
    assert.deepEqual([fatality("PreToolUse", slip), fatality("Stop", slip)], [[true], [false]]);
  }
  for (const sound of [{ args: ["x"] }, { type: "http" }]) {
    assert.deepEqual(fatality("PreToolUse", sound), []);
  }
});
