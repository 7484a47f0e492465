import { analyseCall, type CallAnalysis } from "../../lib/core/protocol/analysis.ts";
import { defineHook } from "../../lib/core/protocol/hook.ts";
import { testHook } from "../../lib/core/runner/test_hook.ts";
import { assert } from "../support/assert.ts";
import { CHECKOUT } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";
import { commandsOf, Session } from "../support/session.ts";

Deno.test("a hook under test gets the analysis as plain values", async () => {
  using repo = await Repo.empty();
  repo.write("package.json", JSON.stringify({ scripts: { clean: "rm -r dist" } }));
  const seen: CallAnalysis[] = [];
  const hook = defineHook({
    event: "PreToolUse",
    run: async ({ tool }) => void seen.push(await analyseCall(tool)),
  });
  const cwd = repo.root;
  const command = `npm run clean >> log; ssh web 'cat ~/*.txt $A'; "`;
  await testHook(hook, { tool: { command } }, { root: cwd });
  await testHook(hook, { tool: { kind: "read", paths: ["a"] } }, { root: cwd });
  const [line, read] = seen;
  const via = ["npm run clean"];
  assert.deepEqual(line.commands.slice(0, 4), [
    { program: "npm", args: ["run", "clean"], cwd, via: [] },
    { program: "rm", args: ["-r", "dist"], cwd, via },
    { program: "ssh", args: ["web", "cat ~/*.txt $A"], cwd, via: [] },
    { program: "cat", args: ["~/*.txt", "<unknown>"], cwd: "~", via: [], remote: "ssh web" },
  ]);
  assert.deepEqual(line.files, [
    { path: `${cwd}/log`, action: "write", recursive: false, via: [] },
    { path: `${cwd}/dist`, action: "remove", recursive: true, via },
  ]);
  assert.match(line.problems[0], /cannot be parsed/);
  assert.deepEqual(read.files, [{ path: `${cwd}/a`, action: "read", recursive: false, via: [] }]);
});

Deno.test("the manual's hook type-checks and works when it is installed", async () => {
  using repo = await Repo.installed();
  await repo.cli("new", "PreToolUse", "no-publish");
  const page = Deno.readTextFileSync(`${CHECKOUT}/docs/analysis.md`);
  const file = ".claude/hooks/custom/no-publish.ts";
  repo.write(file, /```ts\n([^]*?)```/.exec(page)![1]);
  const checked = await repo.deno(["check", file]);
  assert.equal(checked.code, 0, checked.stderr);
  repo.write("package.json", JSON.stringify({ scripts: { release: "tsc && npm publish" } }));
  const session = new Session(repo);
  const cases = {
    "npm run release": "deny",
    "npx npm@10 publish": "deny",
    'echo "npm publish"': undefined,
  };
  for (const [command, verdict] of Object.entries(cases)) {
    const payload = JSON.stringify(session.payload("PreToolUse", { tool_input: { command } }));
    const answer = await session.feed("PreToolUse", payload, commandsOf(repo, "PreToolUse")[1]);
    assert.equal(answer.verdict, verdict, command);
  }
});
