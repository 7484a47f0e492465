import { statfsSync } from "node:fs";
import { DAY, HOUR } from "../../../lib/base/text/duration.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { boxTitles, configureReminders } from "../../support/reminders.ts";
import { Repo } from "../../support/repo.ts";
import { addEarlierSession, Session } from "../../support/session.ts";

async function setUp(reminders: object = {}) {
  const repo = await Repo.installed();
  configureReminders(repo, reminders);
  return repo;
}

async function turn(session: Session, prompt?: string) {
  const { context } = await session.prompt(prompt);
  await session.stop(context);
  return context;
}

function edit(session: Session, name: string) {
  return session.fire("PostToolUse", { tool_input: { file_path: session.repo.path(name) } });
}

Deno.test("journal: it counts earlier sessions, warns of deletion, and its command clears it", async () => {
  using repo = await setUp({ journal: {} });
  addEarlierSession(repo, "recent");
  repo.age(addEarlierSession(repo, "old"), 27 * DAY - HOUR);
  repo.write("src/main.ts", "");
  const session = new Session(repo);
  session.cwd = repo.path("src");
  const context = await turn(session);
  includes(
    context,
    "│ 2 sessions are not exported yet.\n│ Claude Code will delete 1 transcript in 3 days.",
  );
  for (const key of ["journal.autoExport", "reminders.journal.enabled"]) includes(context, key);

  assert.equal((await repo.sh(/│ +(.*--all)/.exec(context)![1], { cwd: "src" })).code, 0);
  repo.advanceClock(2 * DAY);
  excludes(await turn(session), "Journal");
});

Deno.test("journal: it follows cleanupPeriodDays, and slows to weekly when ignored", async () => {
  using repo = await setUp({ journal: {} });
  repo.write(`${repo.home}/.claude/settings.json`, '{"cleanupPeriodDays": 365}');
  repo.age(addEarlierSession(repo, "old"), 29 * DAY);
  const session = new Session(repo);
  const days = [];
  for (let day = 0; day <= 10; day++) {
    const context = await turn(session);
    excludes(context, "will delete");
    if (context.includes("Journal")) days.push(day);
    repo.advanceClock(DAY);
  }
  assert.deepEqual(days, [0, 1, 2, 9]);
});

Deno.test("backup: it speaks for a missing or old marker, in the team's words if given", async () => {
  const backup = { marker: "backups/latest", maxAge: "48h" };
  using repo = await setUp({ backup });
  includes((await new Session(repo, "s").prompt()).context, "backups/latest is missing");
  repo.write("backups/latest", "");
  assert.equal((await new Session(repo, "s").prompt()).stdout, "{}");

  repo.age("backups/latest", 3 * DAY);
  configureReminders(repo, { backup: { ...backup, enabled: false } });
  assert.equal((await new Session(repo, "s").prompt()).stdout, "{}");
  configureReminders(repo, { backup: { ...backup, title: "Backup!", text: "It {status}." } });
  assert.match(
    (await new Session(repo, "s").prompt()).context,
    /┌─ Backup! ─+\n│ It is 3 days old\.\n/,
  );
});

Deno.test("capacity: each level comes once until compaction, and no window is guessed", async () => {
  using repo = await setUp();
  const session = new Session(repo);
  const stopAt = (input_tokens: number) => {
    session.reply("Done.", { input_tokens });
    return session.fire("Stop", { context_window: { context_window_size: 200_000 } });
  };
  session.reply("Done.", { input_tokens: 195_000 });
  assert.equal((await session.prompt()).stdout, "{}");

  assert.equal((await stopAt(125_000)).stdout, "{}");
  const info = await session.prompt();
  includes(info.context, "62% full (125,000 of 200,000 tokens)");
  assert.deepEqual([info.user, boxTitles(info.context)], ["", []]);

  includes((await stopAt(165_000)).user, "82% full");
  assert.equal((await session.prompt()).stdout, "{}");
  includes((await stopAt(185_000)).user, "92% full");
  const critical = await session.prompt();
  includes(critical.context, "VERBATIM");
  assert.equal(critical.user, "");
  assert.equal((await stopAt(190_000)).stdout, "{}");

  session.record({ type: "system", subtype: "compact_boundary" });
  assert.equal((await session.prompt()).stdout, "{}");
  includes((await stopAt(165_000)).user, "82% full");
});

Deno.test("capacity: a critical level interrupts a turn at its next edit", async () => {
  using repo = await setUp();
  const session = new Session(repo);
  session.reply("Editing.", { input_tokens: 950_000 });
  session.record({ type: "api-request-blob", filler: "x".repeat(200_000) });
  const { context, user } = await edit(session, "a.ts");
  assert.deepEqual([boxTitles(context), boxTitles(user)], [["Context Capacity"], [
    "Context Capacity",
  ]]);
});

Deno.test("checkpoint: it comes at the 15th prompt after edits, unless a note changed", async () => {
  using repo = await setUp();
  const [edits, reads] = [new Session(repo), new Session(repo)];
  await edit(edits, "a.ts");
  const fifteen = async (session: Session) => {
    const titles = [];
    for (let n = 0; n < 15; n++) titles.push(...boxTitles((await session.prompt()).context));
    return titles;
  };
  assert.deepEqual(await Promise.all([edits, reads].map(fifteen)), [[
    "Persistence Checkpoint (prompt 15)",
  ], []]);

  configureReminders(repo, { checkpoint: { prompts: 1 } });
  repo.write(".context/DECISIONS.md", "Use cents.");
  for (let n = 0; n < 2; n++) assert.deepEqual(boxTitles((await edits.prompt()).context), []);
  await edit(edits, "a.ts");
  assert.deepEqual(boxTitles((await edits.prompt()).context), [
    "Persistence Checkpoint (prompt 18)",
  ]);
});

Deno.test("upstream: it speaks only on its topic, and not after a pull", async () => {
  using repo = await setUp({ upstream: { every: "0" } });
  await repo.commit();
  await repo.git("checkout", "-q", "-b", "work", "--track", "main");
  await repo.git("checkout", "-q", "main");
  for (const message of ["One", "Two"]) await repo.commit(message);
  await repo.git("checkout", "-q", "work");
  const session = new Session(repo);
  await session.start();

  assert.equal(await turn(session, "Explain the parser"), "");
  await repo.commit("Mine");
  includes(await turn(session, "Ready for merging?"), "work is 2 commits behind main");
  await repo.git("merge", "-q", "--no-edit", "main");
  assert.equal(await turn(session, "Commit it"), "");
});

Deno.test("disk: it needs both a high percentage and little space", async () => {
  using repo = await Repo.installed();
  const { bavail, bsize } = statfsSync(repo.root);
  const more = bavail * bsize / 2 ** 30 * 2;
  const outcome = async (disk: object) => {
    configureReminders(repo, { disk });
    const session = new Session(repo);
    await session.start();
    const prompt = await session.prompt();
    return [prompt.context, prompt.user, (await session.stop()).user].map((text) =>
      boxTitles(text).length
    );
  };
  assert.deepEqual(await outcome({ warn: 0, critical: 0, freeBelowGb: 0 }), [0, 0, 0]);
  assert.deepEqual(await outcome({ warn: 100, critical: 100, freeBelowGb: more }), [0, 0, 0]);
  assert.deepEqual(await outcome({ warn: 0, critical: 100, freeBelowGb: more }), [0, 0, 1]);
  assert.deepEqual(await outcome({ warn: 0, critical: 0, freeBelowGb: more }), [1, 1, 0]);
  assert.deepEqual(await outcome({ warn: 0, critical: 0, freeBelowGb: more }), [0, 0, 0]);
});
