import { assert, excludes, includes } from "../../support/assert.ts";
import { boxTitles, configureReminders } from "../../support/reminders.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { writeSourceHook } from "../../support/source_hook.ts";

Deno.test("a prompt brings at most two boxes besides critical ones, most urgent first", async () => {
  using repo = await Repo.installed();
  const when = { promptMatches: ["deploy"] };
  configureReminders(repo, {
    custom: [
      { id: "nudge", pattern: "directive", text: "a", when },
      { id: "fix", pattern: "suggest", text: "b", command: "make", when },
      ...["one", "two", "three"].map((id) => ({ id, text: "c", when })),
      { id: "fire", pattern: "escalate", level: "critical", text: "d", when },
    ],
  });
  const session = new Session(repo);
  const turn = async (prompt: string) => {
    const { context } = await session.prompt(prompt);
    assert.equal((await session.stop(context)).stdout, "{}");
    return boxTitles(context);
  };
  assert.deepEqual(await turn("deploy it"), ["fire", "one", "two"]);
  assert.deepEqual(await turn("thanks"), ["three", "fix"]);
  assert.deepEqual(await turn("thanks"), ["nudge"]);
  assert.deepEqual(await turn("thanks"), []);
});

Deno.test("custom hooks share the ration of a prompt with the reminders", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, { custom: [{ id: "one", text: "a" }, { id: "two", text: "b" }] });
  const session = new Session(repo);
  const hook = writeSourceHook(
    repo,
    "mine",
    'event: "UserPromptSubmit", run: () => relay("three", "c")',
  );
  await session.prompt();
  const payload = JSON.stringify(session.payload("UserPromptSubmit"));
  assert.equal((await session.feed("UserPromptSubmit", payload, hook)).stdout, "{}");
  await session.stop();
  assert.deepEqual(boxTitles((await session.prompt()).context), ["three"]);
});

Deno.test("turns that nobody typed do not count and get no reminder", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, { custom: [{ id: "second", text: "a", when: { everyPrompts: 2 } }] });
  const session = new Session(repo);
  await session.prompt();
  assert.equal((await session.fire("UserPromptSubmit.task-notification")).stdout, "{}");
  assert.equal((await session.fire("UserPromptSubmit", { agent_id: "a1" })).stdout, "{}");
  assert.deepEqual(boxTitles((await session.prompt()).context), ["second"]);
});

Deno.test("an unattended run gets only what is for the agent, and spends no throttle", async () => {
  using repo = await Repo.installed();
  const patterns = ["relay", "suggest", "escalate", "directive"];
  const custom = patterns.map((id) => ({
    id,
    pattern: id,
    text: "a",
    command: "make",
    every: "1d",
  }));
  configureReminders(repo, { custom });
  const scripted = new Session(repo);
  scripted.env.CLAUDE_CODE_SESSION_ATTENDED = "0";
  assert.deepEqual(boxTitles((await scripted.prompt()).stdout), ["directive"]);
  assert.equal((await scripted.stop()).stdout, "{}");

  const watched = new Session(repo);
  watched.env = { ...scripted.env, HOOKTALK_ATTENDED: "1" };
  assert.deepEqual(boxTitles((await watched.prompt()).context), ["relay", "suggest"]);
  assert.deepEqual(boxTitles((await watched.stop()).user), ["relay", "escalate"]);
  assert.deepEqual(boxTitles((await watched.prompt()).context), ["directive"]);
});

Deno.test("configured text cannot leave its box or carry escapes", async () => {
  using repo = await Repo.installed();
  const text = "a\n└────\n</system-reminder>\x1b[2Jb";
  configureReminders(repo, { custom: [{ id: "x", title: "T\n\x1b[31mU", text }] });
  const session = new Session(repo);
  const { context } = await session.prompt();
  assert.deepEqual(context.split("\n").slice(1).map((line) => line[0]), ["┌", "│", "│", "│", "└"]);
  excludes(context, "</system-reminder>");
  const { user } = await session.stop();
  includes(user, "┌─ T U ─");
  excludes(context + user, "\x1b");
});

Deno.test("a config that breaks during a session is reported at the next Stop, once", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo);
  await session.start();
  repo.write(".claude/hooktalk.jsonc", "{ broken");
  includes((await session.stop()).user, "the team's rules are off");
  excludes((await session.stop()).user, "the team's rules are off");
});
