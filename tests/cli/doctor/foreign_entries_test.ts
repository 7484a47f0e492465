import { checkForeignEntries } from "../../../lib/cli/doctor/foreign_entries.ts";
import { claudeSetup } from "../../../lib/hosts/claude/setup.ts";
import { assert, includes } from "../../support/assert.ts";
import { CHECKOUT } from "../../support/checkout.ts";

function check({ event = "PreToolUse", matcher = "", setup = claudeSetup, ...handler }) {
  const hooks = { [event]: [{ matcher, hooks: [{ command: "true", ...handler }] }] };
  const text = `\ufeff${JSON.stringify({ hooks }, null, 2)}`;
  return checkForeignEntries(CHECKOUT, { setup, name: "s.json", text, problems: [] });
}

const IN_MILLISECONDS = { ...claudeSetup, timeoutUnit: "ms" as const };

Deno.test("slips in other tools' entries are flagged with their line and a fix", () => {
  const cases: [object, string, string][] = [
    [{ event: "preToolUse" }, "fault unknown-event 3", '"PreToolUse"?'],
    [{ event: "Xyzzyxyzzyxyzzy" }, "warning unknown-event 3", "Use one of"],
    [{ matcher: "bash" }, "fault dead-matcher 5", '"Bash"?'],
    [{ matcher: "Edit|Wirte" }, "warning dead-matcher 5", '"Write"?'],
    [{ matcher: "Bash(git push *)" }, "fault dead-matcher 5", 'Write "Bash"'],
    [{ matcher: "*.ts" }, "fault dead-matcher 5", "regular expression"],
    [{ matcher: "^Shell$" }, "warning dead-matcher 5", '"'],
    [{ timeout: 5000 }, "warning timeout-unit 7", "Write 5."],
    [{ timeout: 30, setup: IN_MILLISECONDS }, "warning timeout-unit 7", "Write 30000."],
    ...[
      { command: '"$CLAUDE_PROJECT_DIR"/.claude/gone.sh --fast' },
      { command: "FOO=1 python3 -u ${CLAUDE_PROJECT_DIR}/gone.py | tee log" },
      { command: "deno run -A 'hooks/gone one.ts'" },
      { command: '"$(git rev-parse --show-toplevel)"/gone.sh' },
      { command: "node", args: ["${CLAUDE_PROJECT_DIR}/gone.mjs"] },
    ].map((hook): [object, string, string] => [hook, "fault foreign-script 7", "Correct the path"]),
  ];
  for (const [entry, expected, fix] of cases) {
    const findings = check(entry);
    const found = findings.map((f) => `${f.level} ${f.check} ${f.message.split(":")[1]}`);
    assert.deepEqual(found, [expected], JSON.stringify(entry));
    includes(findings[0].fix, fix);
  }
});

Deno.test("sound entries, and those that cannot be judged, are not flagged", () => {
  const matchers = ["*", "Edit|Write", "Edit, Write", "Notebook.*", "mcp__db__.*", "Task"];
  const commands = [
    'deno run -A "$CLAUDE_PROJECT_DIR/install.ts" out/report.ts',
    "cd tools && ./check.sh",
    "[ -f ./optional.sh ] && ./optional.sh",
    "$UNKNOWN/hook.sh",
    '"$(find-root)"/hook.sh',
    "sh -c 'exec other.sh'",
    "npx prettier --write src/a.ts",
    "deno run https://example.com/hook.ts",
    "# ./old.sh",
    "",
  ];
  const entries = [
    ...matchers.map((matcher) => ({ matcher })),
    ...commands.map((command) => ({ command })),
    { event: "SessionStart", matcher: "startup" },
    { timeout: 600 },
    { timeout: 5000, setup: IN_MILLISECONDS },
  ];
  for (const entry of entries) assert.deepEqual(check(entry), [], JSON.stringify(entry));
});
