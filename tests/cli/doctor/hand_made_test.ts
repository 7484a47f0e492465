import { checkForeignEntries, foreignHooks } from "../../../lib/cli/doctor/foreign_entries.ts";
import { suggestConfig } from "../../../lib/cli/doctor/replacements.ts";
import { configProblems } from "../../../lib/core/config/problems.ts";
import { CONFIG_SECTIONS } from "../../../lib/features/sections.ts";
import { HOST_SETUPS } from "../../../lib/hosts/setups.ts";
import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";

const SCRIPTS = {
  "hooks/guard.sh":
    '#!/bin/sh\n# exit 2 would block\njq -r .x | grep -q rm && { echo "Blocked"; exit 1; }\n',
  "hooks/sound.sh":
    "#!/bin/sh\ncommand -v jq || exit 1\nTOOL_NAME=$(jq -r .x)\ncase $TOOL_NAME in a) exit 2;; esac\n",
  "hooks/guard.py":
    'import os, sys\nif "rm" in os.environ.get("TOOL_INPUT", ""):\n  print("denied")\n  sys.exit(1)\n',
  "hooks/json.py": 'print(json.dumps({"decision": "block"}))\nsys.exit(1)\n',
  "hooks/log.py": "try:\n  log(sys.stdin.read())\nexcept Exception:\n  sys.exit(1)\n",
  "hooks/both.js": "const file = process.env.CLAUDE_FILE_PATH ?? read(process.stdin);\n",
  "hooks/format.py": 'subprocess.run(["ruff", "format", path], cwd="x")\n',
  "hooks/format.js": "execSync(`npx prettier --write ${file}`, { stdio: 'pipe' });\n",
  "hooks/format.sh":
    'f=$(jq -r .x)\ncase $f in *.go) gofmt -w "$f";; *.py) uv run black -q "$f";; esac\n',
};
const TOP = '"$CLAUDE_PROJECT_DIR"';

async function repoWithScripts() {
  const repo = await Repo.empty({ name: "my project", git: false });
  for (const [name, text] of Object.entries(SCRIPTS)) repo.write(name, text);
  return repo;
}

function settingsOf(command: string, { event = "PreToolUse", host = "claude", env = {}, ...rest }) {
  const hooks = { [event]: [{ hooks: [{ type: "command", command, ...rest }] }] };
  const setup = HOST_SETUPS.find(({ name }) => name === host)!;
  return { setup, name: "s.json", text: JSON.stringify({ env, hooks }), problems: [] };
}

Deno.test("a hand-made hook that cannot work is flagged, and a sound one is not", async () => {
  using repo = await repoWithScripts();
  const cases: [string, string, object?][] = [
    ['prettier --write "$CLAUDE_FILE_PATH"', "fault unset-variable"],
    ["for f in ${CLAUDE_FILE_PATHS:-}; do black $f; done", "fault unset-variable"],
    ['echo "$CLAUDE_TOOL_INPUT" | jq .command', "fault unset-variable"],
    ['TOOL_INPUT="$TOOL_INPUT" check', "fault unset-variable"],
    ['echo "$TOOL_INPUT" | grep -q rm && exit 1', "fault unset-variable, fault guard-exit"],
    [`python3 ${TOP}/hooks/guard.py`, "fault unset-variable, fault guard-exit"],
    [`node ${TOP}/hooks/both.js`, "warning unset-variable"],
    [`${TOP}/hooks/log.py`, "fault unset-variable", { host: "codex" }],
    [`${TOP}/hooks/guard.sh`, "fault guard-exit"],
    [`${TOP}/hooks/guard.sh`, "fault guard-exit", { host: "gemini", event: "BeforeTool" }],
    ["sh", "fault guard-exit", { args: ["${CLAUDE_PROJECT_DIR}/hooks/guard.sh"] }],
    ["npm test || exit 1", "warning guard-exit", { event: "Stop" }],
    ["hooks/sound.sh", "warning relative-script"],
    ["cat | uv run ./hooks/log.py", "warning relative-script"],
    ["bash hooks/sound.sh", "warning relative-script", { host: "codex" }],
    ['TOOL_INPUT=$(cat); echo "$TOOL_INPUT"', ""],
    ['echo "$TOOL_NAME"', "", { env: { TOOL_NAME: "x" } }],
    ['echo "$CLAUDE_ENV_FILE $CLAUDE_CONFIG_DIR $FILE_PATH"', ""],
    ['echo "${CLAUDE_PROJECT_DIR:-.}"', "", { host: "codex" }],
    [`${TOP}/hooks/sound.sh`, ""],
    [`python3 ${TOP}/hooks/json.py`, ""],
    [`python3 ${TOP}/hooks/log.py`, ""],
    [`${TOP}/hooks/guard.sh || exit 2`, ""],
    [`${TOP}/hooks/guard.sh`, "", { onFailure: "block" }],
    [`${TOP}/hooks/guard.sh`, "", { event: "PostToolUse" }],
    ["hooks/guard.sh", "", { host: "copilot" }],
    [`cd ${TOP} && ./hooks/sound.sh`, ""],
    ['cd "$(git rev-parse --show-toplevel)" && hooks/sound.sh', "", { host: "codex" }],
    ["hooks/sound.sh", "", { host: "gemini", event: "BeforeTool" }],
  ];
  const found = cases.map(([command, , options = {}]) => [
    command,
    checkForeignEntries(repo.root, settingsOf(command, options))
      .map(({ level, check }) => `${level} ${check}`).join(", "),
  ]);
  assert.deepEqual(found, cases.map((row) => row.slice(0, 2)));
});

Deno.test("a formatter, linter or notifier gets valid config that replaces it", async () => {
  using repo = await repoWithScripts();
  const project = { root: repo.root, kitRoot: repo.root, dataFolder: repo.path(".hooktalk") };
  const cases: [string, string, string[]][] = [
    ["PostToolUse", "jq -r .x | xargs npx prettier --write", ["stop: prettier --write {files}"]],
    ["PostToolUse", `npx eslint --fix -c ${TOP}/e.js "$F" src || true`, [
      "stop: eslint --fix -c e.js {files}",
    ]],
    ["PostToolUse", `python3 ${TOP}/hooks/format.py`, ["stop: ruff format {files}"]],
    ["PostToolUse", `node ${TOP}/hooks/format.js`, ["stop: prettier --write {files}"]],
    ["PostToolUse", `sh ${TOP}/hooks/format.sh`, [
      "stop: gofmt -w {files}",
      "stop: uv run black -q {files}",
    ]],
    ["Stop", "npx tsc --noEmit; python -m mypy .", ["stop: tsc --noEmit", "stop: mypy {files}"]],
    ["PreToolUse", "grep -q 'git commit' && npm run lint", ["commit: npm run lint"]],
    ["Notification", "notify-send Claude 'Needs you'", ['{"desktop":true}']],
    ["PostToolUse", 'if [[ "$F" =~ \\.(py)$ ]]; then black $F && ruff check --fix $F; fi', [
      "stop: black {files}",
      "stop: ruff check --fix {files}",
    ]],
    ["PostToolUse", 'jq -r .x | { read f; dart format "$f" 2>/dev/null; }', [
      "stop: dart format {files}",
    ]],
    ["PostToolUse", "jq -r .x | xargs npm run lint:fix", ["stop: npm run lint:fix"]],
    ["Notification", `osascript -e 'display notification "Hi"'`, ['{"desktop":true}']],
    ["PostToolUse", "jq -r .x | xargs ruff check", ["edit: ruff check {files}"]],
    ["Stop", `cd ${TOP}/web && tsc -p ${TOP}/web/a.json; cd ${TOP}; tsc`, [
      "stop: tsc -p a.json in web",
      "stop: tsc",
    ]],
    ["Stop", "cd api && uv run mypy .", ["stop: uv run mypy {files} in api"]],
    ["Stop", 'cd "$DIR" && tsc', ["stop: tsc"]],
    ["Stop", "say done", ['{"command":["say","{message}"]}']],
    ["PostToolUse", "echo prettier; command -v black; eslint --version", []],
    ["SessionStart", "npx prettier --check .; say hello", []],
  ];
  for (const [event, command, expected] of cases) {
    const hooks = foreignHooks(repo.root, settingsOf(command, { event }));
    const [{ config = {} } = {}] = suggestConfig(project, hooks);
    const checks = config.checks?.map(({ on, run, cwd }) =>
      `${on}: ${run}${cwd ? ` in ${cwd}` : ""}`
    ) ?? [];
    assert.deepEqual(config.notify ? [JSON.stringify(config.notify)] : checks, expected, command);
    const file = { text: JSON.stringify(config), sections: config };
    assert.deepEqual(configProblems(file, CONFIG_SECTIONS), []);
  }
});

Deno.test("doctor prints config that can be pasted, and runs no hand-made hook", async () => {
  using repo = await Repo.installed();
  repo.addStandIn("prettier");
  const hook = { type: "command", command: 'prettier --write "$CLAUDE_FILE_PATH"' };
  repo.write(
    ".claude/settings.local.json",
    JSON.stringify({ hooks: { PostToolUse: [{ hooks: [hook] }] } }),
  );
  const flat = { type: "command", bash: 'echo "$TOOL_NAME"' };
  repo.write(".github/hooks/mine.json", JSON.stringify({ hooks: { preToolUse: [flat] } }));
  const { stdout } = await repo.cli("doctor");
  includes(
    stdout,
    "settings.local.json:1: This hook reads $CLAUDE_FILE_PATH, which Claude Code never sets.",
  );
  includes(stdout, ".github/hooks/mine.json:1: This hook reads $TOOL_NAME");
  repo.write(
    ".claude/hooktalk.local.jsonc",
    /^Tip: .*hooktalk.local.jsonc.*\n([^]*?\n {2}\})/m.exec(stdout)![1],
  );
  const { config, problems } = JSON.parse((await repo.cli("config", "--json")).stdout);
  assert.deepEqual([config.checks[0].run, problems], ["prettier --write {files}", []]);
  assert.deepEqual(repo.ran(), []);
});
