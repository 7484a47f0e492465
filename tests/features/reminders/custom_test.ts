import { DAY, HOUR } from "../../../lib/base/text/duration.ts";
import { assert, includes } from "../../support/assert.ts";
import { boxTitles, configureReminders } from "../../support/reminders.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

const day = (offset: number) => new Date(Date.now() + offset * DAY).toISOString().slice(0, 10);

Deno.test("each trigger holds when it should, and all of a reminder's must", async () => {
  using repo = await Repo.installed();
  await repo.git("checkout", "-q", "-b", "release/2.0");
  for (const name of ["old", "new"]) repo.write(name, "");
  repo.age("old", 3 * HOUR);
  const triggers = {
    holds: [
      { promptMatches: ["nothing", "ship it"] },
      { everyPrompts: 1 },
      { fileMissing: "absent" },
      { fileOlder: { path: "old", than: "2 hours" } },
      { fileOlder: { path: "absent", than: "2h" } },
      { fileOlder: { path: "old", thanFile: "new" } },
      { branch: ["main", "release/*"] },
      { from: day(-1), until: day(1) },
      {},
    ],
    fails: [
      { promptMatches: ["hip", "(.*)"] },
      { everyPrompts: 2 },
      { fileMissing: "old" },
      { fileOlder: { path: "new", than: "2h" } },
      { fileOlder: { path: "new", thanFile: "old" } },
      { fileOlder: { path: "old", thanFile: "absent" } },
      { branch: ["main", "2.0"] },
      { from: day(2) },
      { until: day(-1) },
      { promptMatches: ["ship it"], branch: ["main"] },
    ],
  };
  const custom = Object.entries(triggers).flatMap(([name, list]) =>
    list.map((when, at) => ({ id: `${name}${at}`, pattern: "inject", text: `${name}${at}`, when }))
  );
  configureReminders(repo, { custom });
  const { context } = await new Session(repo).prompt("Please SHIP  it!");
  assert.deepEqual(context.split("\n\n"), triggers.holds.map((_, at) => `holds${at}`));
});

Deno.test("a lasting state speaks once a session, and a matching prompt every time", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, {
    custom: [
      { id: "state", pattern: "directive", text: "a", when: { fileMissing: "absent" } },
      { id: "words", pattern: "directive", text: "b", when: { promptMatches: ["hello"] } },
      { id: "off", pattern: "directive", text: "c", enabled: false },
    ],
  });
  const session = new Session(repo);
  assert.deepEqual(boxTitles((await session.prompt()).context), ["state", "words"]);
  assert.deepEqual(boxTitles((await session.prompt()).context), ["words"]);
  assert.deepEqual(boxTitles((await new Session(repo).prompt()).context), ["state", "words"]);
});

Deno.test("a reminder that waited is dropped once it has stopped being true", async () => {
  using repo = await Repo.installed();
  const when = { fileMissing: "absent" };
  configureReminders(repo, { custom: ["a", "b", "c"].map((id) => ({ id, text: id, when })) });
  const session = new Session(repo);
  await session.prompt();
  await session.stop();
  repo.write("absent", "");
  assert.equal((await session.prompt()).stdout, "{}");
});

Deno.test("a relayIf that the kit cannot test is left to the agent, with no fallback", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, {
    custom: [{ id: "db", pattern: "relayIf", about: "the database", text: "a" }],
  });
  const session = new Session(repo);
  includes((await session.prompt()).context, "If their question concerns the database");
  assert.equal((await session.stop()).stdout, "{}");
});

Deno.test("a mistake in a trigger silences that reminder alone, and is reported", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, {
    backup: { text: "{age}" },
    custom: [
      { id: "typo", text: "a", when: { promptMatch: ["deploy"] } },
      { id: "date", text: "a", when: { from: "24/12/2026" } },
      { id: "regex", text: "a", when: { promptMatches: ["hello|hi"] } },
      { id: "bare", pattern: "suggest", text: "a" },
      { id: "fine", text: "a", titel: "Fine" },
    ],
  });
  const session = new Session(repo);
  const { user } = await session.start();
  includes(user, 'Did you mean "promptMatches"? Until then this entry is ignored.');
  for (
    const fix of [
      "year-month-day",
      "not regular",
      'a "command"',
      'Did you mean "title"?',
      "{marker}",
    ]
  ) {
    includes(user, fix);
  }
  assert.deepEqual(boxTitles((await session.prompt()).context), ["fine"]);
});

Deno.test("of two reminders with one id, the second is reported", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, { custom: [{ id: "a", text: "first" }, { id: "a", text: "second" }] });
  const session = new Session(repo);
  includes((await session.start()).user, "An earlier reminder has this id");
  includes((await session.prompt()).context, "first");
});

Deno.test("a glob in a reminder's path stands for its newest match", async () => {
  using repo = await Repo.installed({ name: "app [1]" });
  const reminder = (id: string, when: object) => ({
    id,
    text: id,
    pattern: "inject",
    every: "0",
    when,
  });
  configureReminders(repo, {
    custom: [
      reminder("no-match", { branch: "release/*" }),
      reminder("old-dump", { fileOlder: { path: "dumps/*.sql", than: "2d" } }),
      reminder("old-client", { fileOlder: { path: "client.ts", thanFile: "api/**/*.{yml,json}" } }),
      reminder("no-dump", { fileMissing: "dumps/*.sql", branch: "main", promptMatches: "hello" }),
    ],
  });
  const session = new Session(repo);
  const raised = async () => (await session.prompt()).context.match(/(old|no)-\w+/g) ?? [];
  assert.deepEqual(await raised(), ["old-dump", "no-dump"]);
  for (const file of ["dumps/a.sql", "dumps/b.sql", "dumps/b.log", "client.ts", "api/v1/a.yml"]) {
    repo.write(file, "");
  }
  for (const file of ["dumps/a.sql", "api/v1/a.yml"]) repo.age(file, 3 * DAY);
  assert.deepEqual(await raised(), []);
  repo.age("dumps/b.sql", 3 * DAY);
  repo.age("client.ts", 4 * DAY);
  assert.deepEqual(await raised(), ["old-dump", "old-client"]);
});
