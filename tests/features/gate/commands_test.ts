// rules, explain and log, through the installed command line.

import { appendLog } from "../../../lib/core/state/log.ts";
import { locateProject } from "../../../lib/core/project/project.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

Deno.test("rules lists all that is in force, with the file that set it", async () => {
  using repo = await Repo.installed();
  repo.configure({
    gate: {
      builtin: { services: "deny" },
      rules: [{ id: "team", command: "make" }, { id: "slip", command: "ls", brnach: "main" }],
    },
  });
  const local = { packs: { sql: "off" }, exempt: [{ rule: "secrets", path: ".env.test" }] };
  repo.write(".claude/hooktalk.local.jsonc", JSON.stringify({ gate: local }));
  const mine = { rules: [{ id: "mine", tool: "WebFetch", decision: "ask" }] };
  repo.write("../home/.config/hooktalk/config.jsonc", JSON.stringify({ gate: mine }));
  const rows = JSON.parse((await repo.cli("rules", "--json")).stdout)
    .map(({ kind, id, decision, from }) => `${kind} ${id} ${decision} ${from}`);
  for (
    const row of [
      "builtin sudo deny default",
      "pack cloud deny .claude/hooktalk.jsonc:4",
      "pack sql off .claude/hooktalk.local.jsonc:1",
      "rule team deny .claude/hooktalk.jsonc:7",
      "rule mine ask ~/.config/hooktalk/config.jsonc:1",
      "exemption secrets pass .claude/hooktalk.local.jsonc:1",
    ]
  ) includes(rows.join("\n"), row);
  assert.match((await repo.cli("rules")).stdout, /slip +off .*"brnach"/);
  includes((await repo.cli("rules", "kubernetes")).stdout, "helm");
  const { code, stderr } = await repo.cli("rules", "kubernets");
  assert.equal(code, 2);
  includes(stderr, "kubernetes");
});

Deno.test("explain covers scripts, other machines, file tools and MCP tools", async () => {
  using repo = await Repo.installed();
  repo.configure({ gate: { rules: [{ id: "no-only", write: "*.ts", content: ".only(" }] } });
  repo.write("package.json", JSON.stringify({ scripts: { reset: "ssh db dropdb shop" } }));
  const cases = [
    [["npm run reset"], "dropdb shop  (through npm run reset; by ssh db)"],
    [["--read", ".env"], 'Verdict: deny (rule "secrets")'],
    [["--write", "a.ts", "--text", "it.only("], 'Verdict: deny (rule "no-only")'],
    [["--tool", "mcp__db__run", "--text", "TRUNCATE users"], 'Verdict: ask (rule "sql")'],
  ] as const;
  for (const [args, part] of cases) includes((await repo.cli("explain", ...args)).stdout, part);
  assert.equal((await repo.cli("explain", "--read", "a", "--write", "b")).code, 2);
});

Deno.test("log --summary ranks the rules, and each fix that it offers works", async () => {
  using repo = await Repo.installed();
  const rule = { id: "no-make", command: ["make"] };
  repo.configure({ gate: { rules: [rule] } });
  repo.write("package.json", JSON.stringify({ scripts: { reset: "docker compose down -v" } }));
  const session = new Session(repo);
  const calls = [
    () => session.bash("cd . && git push origin 'a b'"),
    () => session.bash("npm run reset"),
    () => session.bash('psql "$URL" -c "DROP TABLE a"'),
    () => session.bash("make docs"),
    () => session.fire("PreToolUse.Read", { tool_input: { file_path: repo.path("my app/.env") } }),
  ];
  const queryByTool = () =>
    session.fire("PreToolUse", { tool_name: "mcp__db__run", tool_input: { sql: "DROP TABLE a" } });
  for (const call of [...calls, calls[0]]) assert.ok((await call()).verdict);
  includes((await repo.cli("log", "--summary")).stdout, "\n\npush: 0 denied, 2 asked");
  const summary = JSON.parse((await repo.cli("log", "--summary", "--json")).stdout);
  assert.deepEqual(summary.map(({ rule }) => rule), [
    "push",
    "containers",
    "sql",
    "no-make",
    "secrets",
  ]);
  const exempt = summary.flatMap(({ quiet }) => quiet.exempt ?? []);
  rule.command.push(summary[3].quiet.add);
  repo.configure({ gate: { rules: [rule], exempt } });
  for (const call of calls) {
    assert.equal((await call()).verdict, undefined, String(call));
  }
  assert.equal((await session.bash("git push origin main")).verdict, "ask");

  for (const call of [queryByTool, queryByTool]) await call();
  const sql = JSON.parse((await repo.cli("log", "--summary", "--json")).stdout)
    .find(({ rule }) => rule === "sql");
  assert.deepEqual(sql.quiet, { exempt: { rule: "sql", tool: "mcp__db__run" } });
});

Deno.test("log has rows for checks and names a custom hook, and its JSON is safe to print", async () => {
  using repo = await Repo.installed();
  const project = locateProject(repo.root);
  const stop = { kind: "gate", session: "s", verdict: "deny", reason: "" } as const;
  appendLog(project, { ...stop, subject: "a\u009b\u202e", script: "mine.ts" });
  appendLog(project, { ...stop, subject: "b", rule: "sudo", script: "pre-tool-use.mjs" });
  appendLog(project, { kind: "error", source: "Stop", message: "Broke", script: "mine.ts" });
  const check = { id: "lint", on: "stop", milliseconds: 1500, detail: "exit 1" };
  appendLog(project, { kind: "check", outcome: "failed", ...check });
  const text = (await repo.cli("log")).stdout.replace(/ +/g, " ");
  for (
    const row of [
      "deny mine.ts a",
      "deny sudo b",
      "Stop (mine.ts) Broke",
      "check failed lint stop, 1.5 s",
    ]
  ) {
    includes(text, row);
  }
  const { stdout } = await repo.cli("log", "--json");
  for (const raw of "\u009b\u202e") excludes(stdout, raw);
  assert.equal(JSON.parse(stdout)[0].subject, "a\u009b\u202e");
});
