// The keys that narrow a team's rule, and rules on tools.

import { configProblems } from "../../../lib/core/config/problems.ts";
import { readConfigFile } from "../../../lib/core/config/read.ts";
import { locateProject } from "../../../lib/core/project/project.ts";
import { failedRuleExamples, gateSection, judge } from "../../../lib/features/gate/mod.ts";
import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { assertVerdicts, decisionOn, DEV, placesAt } from "./support.ts";

Deno.test("taking back a wrapper frees what it runs, and nothing else", () =>
  assertVerdicts({
    allow: ["uv run pytest -x", "cd api && timeout 60 uv run --with cov pytest"],
    deny: ["pytest", "poetry run pytest", "uv run pytest; pytest", "uv run pytest $(pytest)"],
  }, { rules: [{ command: ["pytest", "!uv run pytest"] }] }));

Deno.test("a program also matches under a versioned name", () =>
  assertVerdicts({
    deny: [
      "pip3 install a",
      "pip3.12 install a",
      "python3.12 -m pip install a",
      "gcc-14 a.c",
      "python3.9 a.py",
    ],
    allow: ["pipx install a", "pip3 list", "gcc-ar a", "python a.py", "python31 a.py"],
  }, { rules: [{ command: ["pip install", "gcc", "python3 a.py"] }] }));

Deno.test("a pattern with a pasted dash matches what was meant", () =>
  assertVerdicts({ deny: ["git commit --no-verify"], allow: ["git commit"] }, {
    rules: [{ command: "git commit —no-verify" }],
  }));

Deno.test("existing guards old files and lets new ones be made", async () => {
  using repo = await Repo.empty();
  repo.write("db/001.sql", "");
  await assertVerdicts(
    {
      deny: ["echo >> db/001.sql", "sed -i s/a/b/ db/*.sql", "rm -r db", "cp x/001.sql db/"],
      allow: ["echo > db/002.sql", "cp 002.sql db/", "cp db/001.sql db/002.sql"],
    },
    { rules: [{ write: "db/**", existing: true }] },
    placesAt(repo.root, repo.home),
  );
});

Deno.test("branch means the one checked out, and for a push the one pushed to", async () => {
  using repo = await Repo.empty();
  await repo.commit();
  await repo.git("worktree", "add", "-q", "-b", "fix", "../fix");
  const config = {
    builtin: { push: "off", destructive: "off" },
    rules: [{
      command: ["git push", "git commit"],
      write: "src/**",
      branch: ["main", "release/*"],
    }],
  };
  const everywhere = [
    "x:main",
    "+HEAD:refs/heads/main",
    "fix main",
    ":release/1",
    "--all",
    "'refs/heads/*'",
  ]
    .map((refs) => `git push origin ${refs}`);
  const whereMain = [
    "git push",
    "git push origin HEAD",
    "git push -u origin $(git branch --show-current)",
    "git commit -m x",
    "git checkout -- a && git commit",
    "touch src/a.ts",
  ];
  const nowhere = [
    "git push origin main:fix",
    "git push origin maintenance main/x",
    "git push --tags",
    "git switch -c new && git commit -m x && git push",
    "git checkout fix && touch src/a.ts",
    "git -C ../fix commit",
  ];
  await assertVerdicts(
    { deny: [...everywhere, ...whereMain], ask: ["git push origin $B"], allow: nowhere },
    config,
    placesAt(repo.root, repo.home),
  );
  await assertVerdicts(
    { deny: [...everywhere, "git checkout main && git push"], allow: [...whereMain, ...nowhere] },
    config,
    placesAt(repo.path("../fix"), repo.home, repo.root),
  );

  const examples = { match: ["git push"], noMatch: ["git push origin fix"] };
  repo.configure({ gate: { rules: [{ command: "git push", branch: "trunk", examples }] } });
  assert.deepEqual(await failedRuleExamples(locateProject(repo.root)), []);
});

Deno.test("content matches only what a call adds", async () => {
  using repo = await Repo.empty();
  const old = "it.skip('a');\nit('b');\n";
  repo.write("a.test.ts", old);
  const places = placesAt(repo.root, repo.home);
  const config = { rules: [{ write: "*.test.ts", content: [".only(", ".skip("] }] };
  const edits: [before: string | undefined, after: string, verdict?: string][] = [
    ["it('b')", "it.only('b')", "deny"],
    ["\nit", "\nit.only", "deny"],
    ["", "it.skip('c')", "deny"],
    [undefined, `${old}it.skip('c');`, "deny"],
    [undefined, `${old}it('c');`],
    ["it.skip('a')", "it.skip('z')"],
    ["it.skip(", "it("],
  ];
  for (const [before, after, verdict] of edits) {
    const path = repo.path("a.test.ts");
    const call = {
      kind: "edit" as const,
      cwd: repo.root,
      paths: [path],
      edits: [{ path, before, after }],
    };
    assert.equal((await judge(call, config, places)).gates[0]?.verdict, verdict, after);
  }
  await assertVerdicts(
    {
      deny: [
        "echo 'it.skip(1)' >> a.test.ts",
        "cat > b.test.ts <<'EOF'\nit.only(1)\nEOF",
        "printf 'it.only(1)' | tee b.test.ts",
      ],
      allow: [
        "echo 'it.skip(1)' > a.test.ts",
        "echo 'it.only(1)' > a.md",
        "rm a.test.ts",
        "grep '.only(' a.test.ts",
      ],
    },
    config,
    places,
  );
  includes(
    (await decisionOn("echo '.only(' > b.test.ts", config, places)).reason,
    'adds ".only(" to b.test.ts',
  );
  await assertVerdicts({
    deny: ["echo TODO > a", "git commit -m 'WIP: a'"],
    allow: ["echo TODO", "git commit -m a"],
  }, {
    rules: [{ content: "TODO" }, { command: "git commit", content: "WIP" }],
  });
});

Deno.test("tool matches names in any host's spelling, and other tools pass whatever their input", async () => {
  const rules = [
    { tool: ["mcp__my-hub__merge_*", "!*_draft"], decision: "ask" },
    { tool: "mcp__chat__*", content: '"@all"' },
  ];
  const calls: [string, unknown, string?][] = [
    ["mcp__my-hub__merge_pull_request", {}, "ask"],
    ["mcp__my_hub__merge_pull_request", null, "ask"],
    ["mcp__my-hub__merge_draft", {}],
    ["mcp__my-hub__list", "merge_"],
    ["mcp__chat__post", { parts: [{ text: 'Hi "@all"' }] }, "deny"],
    ["mcp__chat__post", undefined],
    ["mcp__db__run", { sql: "DROP TABLE users" }, "ask"],
    ["mcp__local__run", { sql: "DROP TABLE users" }],
    ["WebFetch", [[{ query: "DROP TABLE users" }]]],
  ];
  const exempt = [{ rule: "sql", tool: "mcp__local__*" }];
  for (const [commonName, input, verdict] of calls) {
    const call = {
      kind: "other" as const,
      name: "own",
      commonName,
      input,
      cwd: DEV.root,
      paths: [],
    };
    assert.equal(
      (await judge(call, { rules, exempt }, DEV)).gates[0]?.verdict,
      verdict,
      commonName,
    );
  }
});

Deno.test("a mistake in a key that narrows a rule switches it off, and is reported", async () => {
  using repo = await Repo.empty();
  const mistakes: [object, string][] = [
    [{ brnach: "main" }, 'Did you mean "branch"'],
    [{ branch: 5 }, "rules[0].branch"],
    [{ existing: "yes" }, "rules[0].existing"],
    [{ contents: "x" }, 'Did you mean "content"'],
    [{ content: [""] }, "rules[0].content"],
    [{ write: undefined, wirte: "b", content: "x" }, 'Did you mean "write"'],
  ];
  for (const [keys, message] of mistakes) {
    const gate = JSON.parse(JSON.stringify({ rules: [{ write: "a", ...keys }] }));
    await assertVerdicts({ allow: ["echo x > a"] }, gate, placesAt(repo.root, repo.home));
    repo.configure({ gate });
    includes(
      configProblems(readConfigFile(locateProject(repo.root)), [gateSection]).join(),
      message,
    );
  }
  await assertVerdicts({ ask: ["echo x > a"], allow: ["cat a"] }, {
    rules: [{ read: "a", write: "a", content: "x", decision: "ask" }],
  });
  repo.configure({ gate: { rules: [{ tool: ["mcp__github", "mcp__github__.*"] }] } });
  const problems = configProblems(readConfigFile(locateProject(repo.root)), [gateSection]).join();
  for (const part of ['"mcp__github__*"', "regular expression"]) includes(problems, part);
});
