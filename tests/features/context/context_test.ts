import { assert, excludes, includes, occurrences } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { work } from "../handoff/work.ts";

const RULES = ".context/CONSTITUTION.md";

function items(name: string, amount: number) {
  return Array.from({ length: amount }, (_, at) => `- ${name} ${at}: ${"word ".repeat(18)}END`);
}

function read(session: Session, name: string, fields = {}) {
  const tool_input = { file_path: session.repo.path(name) };
  return session.fire("PreToolUse.Read", { tool_input, ...fields });
}

Deno.test("a session gets the notes, the handoff and the map, silently and by worth", async () => {
  using repo = await Repo.installed();
  const notes = {
    "a-team.md": "Ask in the channel.",
    "Glossary.MD": "SKU: an article.",
    "learnings.md": "- Early lesson\n- Late lesson",
    "DECISIONS.md": "# Log\n## 2026-03-01 Use queues\nWhy.\n## 2025-01-01 Use cron\nBecause.",
    "ARCHITECTURE.md": "Three services.",
    "Conventions.md": "Prices in cents.",
    "tasks.md": "- [x] Shipped\n- [ ] Still open",
    "constitution.md": "Never drop a table.",
  };
  for (const [name, text] of Object.entries(notes)) repo.write(`.context/${name}`, text);
  work(new Session(repo), "The earlier goal");
  const session = new Session(repo);
  const { context, user } = await session.start();
  const order = [
    ...["Never drop", "earlier goal", "Still open", "in cents", "Use queues", "Use cron"],
    ...["Late lesson", "Early lesson", "Branch: main", "Three services", "SKU", "the channel"],
  ];
  for (const part of order) includes(context, part);
  assert.deepEqual(order.toSorted((a, b) => context.indexOf(a) - context.indexOf(b)), order);
  excludes(context, "Shipped");
  assert.equal(user, "");
  assert.equal((await session.bash("ls")).stdout, "{}");
});

Deno.test("the map arrives without notes, without commits and without git", async () => {
  using repo = await Repo.installed();
  for (const name of ["src/api/a.ts", "src/b.ts", "tools/c.py", "pnpm-lock.yaml"]) {
    repo.write(name, "");
  }
  repo.write("node_modules/x/index.js", "");
  repo.write(".gitignore", "node_modules\n");
  repo.write("package.json", '{"scripts": {"docs": "x", "test": "y"}}');
  repo.write("Makefile", "CC := cc\nbuild: a\n\techo\n");
  const layout = "- Languages: TypeScript (2 files), Python (1 file)\n" +
    "- Folders: src/ (2 files: api/), tools/ (1 file)\n" +
    "- Commands: pnpm run test, pnpm run docs; make build";
  includes((await new Session(repo).start()).context, layout);

  await repo.commit("Add the API");
  repo.write("src/b.ts", "changed");
  const { context } = await new Session(repo).start();
  includes(context, `${layout}\n- Branch: main\n- Uncommitted: M src/b.ts\n`);
  assert.match(context, /Latest commits:\n {2}\w+ \d{4}-\d\d-\d\d Add the API/);

  repo.remove(".git");
  repo.write("package.json", "{ broken");
  includes((await new Session(repo).start()).context, "TypeScript (2 files)");
  assert.deepEqual(await repo.log("error"), []);
});

Deno.test("what the host loads itself, and what lies outside the project, stays out", async () => {
  using repo = await Repo.installed();
  repo.write("CLAUDE.md", "Host text. See @.context/imported.md\n");
  repo.write("AGENTS.md", "Shared text.\n");
  repo.write(".context/imported.md", "Imported text.");
  repo.write(".context/copy.md", "Shared text.");
  repo.write("../outside.md", "Outside text.");
  repo.write("docs/inside.md", "Inside text.");
  const links = {
    host: "../CLAUDE.md",
    out: "../../outside.md",
    in: "../docs/inside.md",
    dead: "x",
  };
  for (const [name, target] of Object.entries(links)) {
    Deno.symlinkSync(target, repo.path(`.context/${name}.md`));
  }
  repo.configure({ context: { scoped: [{ paths: "*.ts", file: "../outside.md" }] } });
  const session = new Session(repo);
  const given = (await session.start()).context + (await read(session, "a.ts")).context;
  assert.deepEqual(given.match(/\w+ text/g), ["Inside text"]);
  includes((await repo.cli("context")).stderr, ".context/out.md is not read");

  repo.remove(".context");
  Deno.symlinkSync("..", repo.path(".context"));
  excludes((await session.start()).context, "Outside text");
});

Deno.test("a large packet comes in whole entries, within cap and budget, as `context` says", async () => {
  using repo = await Repo.installed();
  repo.write(RULES, items("rule", 40).join("\n"));
  repo.write(".context/TASKS.md", items("task", 20).join("\n"));
  repo.write(".context/LEARNINGS.md", items("lesson", 400).join("\n"));
  const session = new Session(repo);
  const answers = [(await session.start()).context, (await session.bash("ls")).context];
  assert.equal((await session.bash("ls")).stdout, "{}");

  const all = answers.join("\n");
  assert.ok(answers.every(({ length }) => length > 4000 && length <= 10_000));
  assert.ok(all.length <= 16_000 && all.length > 14_000, `${all.length}`);
  for (const part of ["- rule 39:", "- task 19:", "- lesson 399:", "Repo map"]) {
    includes(answers[0], part);
  }
  const lines = all.match(/^- (rule|task|lesson) .*/gm)!;
  assert.ok(lines.every((line) => line.endsWith("END")));
  assert.equal(new Set(lines).size, lines.length);
  includes(answers[0], `.context/LEARNINGS.md: ${460 - lines.length} of 400 entries`);

  includes(answers[0], "next tool call, from: .context/LEARNINGS.md");

  const report = JSON.parse((await repo.cli("context", "--json")).stdout);
  assert.deepEqual(report.answers.map(({ text }) => text), answers);
  const { stdout } = await repo.cli("context");
  for (const text of answers) includes(stdout, `${text.length} characters`), includes(stdout, text);

  repo.configure({ context: { budgetTokens: 0 } });
  assert.equal((await session.start()).context, "");
});

Deno.test("a missed start is made up for once, however many calls run at once", async () => {
  using repo = await Repo.installed();
  repo.write(RULES, "Never drop a table.");
  await work(new Session(repo), "The earlier goal").end();
  const session = new Session(repo);
  const answers = await Promise.all([1, 2, 3, 4].map(() => read(session, "a.ts")));
  const all = answers.map(({ context }) => context).join();
  assert.equal(occurrences(all, "Never drop a table."), 1);
  assert.equal(occurrences(all, "> The earlier goal"), 1);
});

Deno.test("a note that changed is given again, and only as far as needed", async () => {
  using repo = await Repo.installed();
  repo.write(RULES, "- Use tabs\n");
  repo.write(".context/LEARNINGS.md", items("lesson", 50).join("\n"));
  const session = new Session(repo);
  await session.start();
  const after = async (name: string, text: string) => {
    repo.write(name, text);
    return (await session.bash("ls")).context;
  };
  assert.equal(await after(RULES, "- Use tabs\r\n"), "");
  assert.match(await after(RULES, "- Use spaces\n"), /replaces the copy[^]*- Use spaces$/);
  const grown = await after(".context/LEARNINGS.md", items("lesson", 51).join("\n"));
  assert.deepEqual(grown.match(/lesson \d+/g), ["lesson 50"]);
  includes(await after(".context/new.md", "Brand new."), "Brand new.");

  await session.fire("PreToolUse.Edit", { tool_input: { file_path: repo.path(RULES) } });
  assert.equal(await after(RULES, "- The agent's own words\n"), "");
  repo.remove(RULES);
  includes((await session.bash("ls")).context, `Deleted note (${RULES})`);
  assert.equal((await session.bash("ls")).stdout, "{}");
});

Deno.test("a scoped note comes once to each agent, from a budget of its own", async () => {
  using repo = await Repo.installed();
  repo.write("docs/db.md", items("migration", 200).join("\n"));
  repo.write(RULES, "Never drop a table.");
  repo.write(".context/CONVENTIONS.md", items("convention", 50).join("\n"));
  const scoped = [{ paths: ["db/migrations/**"], file: ".\\docs\\db.md" }];
  repo.configure({ context: { budgetTokens: 200, scopedBudgetTokens: 500, scoped } });
  const session = new Session(repo);
  excludes((await session.start()).context, "migration");
  assert.equal((await read(session, "db/seed.sql")).stdout, "{}");
  const { context } = await read(session, "db/migrations/1.sql");
  assert.ok(context.length > 1500 && context.length <= 2000);
  assert.match(context, /migration 0:[^]*docs\/db.md: \d+ of 200 entries/);
  assert.equal((await read(session, "db/migrations/2.sql")).stdout, "{}");
  includes((await repo.cli("context", "db/migrations/1.sql")).stdout, context);

  const agent = { agent_id: "helper", agent_type: "Explore" };
  const rules = (await session.fire("SubagentStart", agent)).context;
  includes(rules, "Never drop a table.");
  assert.doesNotMatch(rules, /convention|Repo map/);
  const tool_input = { command: "cat 'db/migrations/1.sql' | head" };
  assert.equal((await session.fire("PreToolUse", { tool_input, ...agent })).context, context);

  await session.fire("PreCompact");
  includes((await session.start("compact")).context, "Never drop a table.");
  await session.fire("PostCompact");
  assert.equal((await read(session, "db/migrations/1.sql")).context, context);
});

Deno.test("without a start after compaction, the next prompt or call brings it all back", async () => {
  using repo = await Repo.installed();
  repo.write(RULES, "Never drop a table.");
  const session = new Session(repo);
  await session.start();
  work(session, "The session's goal");
  for (const next of [() => session.prompt(), () => session.bash("ls")]) {
    await session.fire("PreCompact");
    const { context } = await next();
    for (const part of ["Never drop", "From this session", "Repo map"]) includes(context, part);
    assert.equal((await session.prompt()).context + (await session.bash("ls")).context, "");
  }
});

Deno.test("damaged or unwritable state costs the agent no context and no call", async () => {
  using repo = await Repo.installed();
  repo.write(RULES, "Never drop a table.");
  const session = new Session(repo, "s");
  repo.write(".hooktalk/state/sessions/s/context.json", '{"version":1,"had":{"a.md":null}}');
  includes((await session.bash("ls")).context, "Never drop");
  repo.remove(".hooktalk");
  repo.write(".hooktalk", "a file where the folder should be");
  const { context } = await session.start();
  for (const part of ["Never drop", "Repo map"]) includes(context, part);
  assert.equal((await session.bash("ls")).stdout, "{}");
});
