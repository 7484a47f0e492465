import { DAY, HOUR } from "../../../lib/base/text/duration.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { boxesIn, boxTitles, configureReminders } from "../../support/reminders.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { writeSourceHook } from "../../support/source_hook.ts";

const TEXT = "No deploys until Monday,\nas <ops> & support agreed.";
const FREEZE = { id: "freeze", title: "Freeze", text: TEXT, every: "1d" };

async function repoWith(...custom: object[]) {
  const repo = await Repo.installed();
  configureReminders(repo, { custom });
  return repo;
}

async function deliveries(repo: Repo) {
  return (await repo.log("delivery")).map(({ id, by }) => `${id} by ${by}`);
}

Deno.test("the kit shows a swallowed relay at Stop, and forces no further turn", async () => {
  using repo = await repoWith(FREEZE);
  const session = new Session(repo);
  const { context, user } = await session.prompt();
  assert.match(context, /^hooktalk, .* VERBATIM .*\n┌─ Freeze/);
  assert.equal(user, "");
  assert.deepEqual((await session.stop("There is a freeze.")).answer, {
    systemMessage: `A message from hooktalk:\n${boxesIn(context)[0]}`,
  });
  assert.deepEqual(await deliveries(repo), ["freeze by kit"]);
  includes((await repo.cli("log")).stdout, "shown by the kit");

  assert.equal((await session.prompt()).stdout, "{}");
  repo.advanceClock(DAY);
  assert.deepEqual(boxTitles((await session.prompt()).context), ["Freeze"]);
});

Deno.test("a relay counts however the model set it, and wherever in the turn", async () => {
  using repo = await repoWith({ ...FREEZE, every: "0" });
  const session = new Session(repo);
  const styles = [
    (box: string) => box,
    (box: string) => `\`\`\`text\n${box}\n\`\`\``,
    () => "> **Freeze**\n> No deploys until\n> Monday, as &lt;ops&gt; &amp; support agreed.",
  ];
  for (const style of styles) {
    session.reply(style(boxesIn((await session.prompt()).context)[0]!));
    assert.equal((await session.stop("Done, after some tool calls.")).stdout, "{}");
  }
  assert.deepEqual(await deliveries(repo), styles.map(() => "freeze by agent"));

  await session.prompt();
  includes((await session.stop("No deploys until Monday.")).user, "Freeze");
});

Deno.test("a short relay needs its title, since its words could be chance", async () => {
  using repo = await repoWith({ id: "t", title: "Release", text: "Run tests.", every: "0" });
  const session = new Session(repo);
  await session.prompt();
  includes((await session.stop("I will run tests now.")).user, "Release");
  await session.prompt();
  assert.equal((await session.stop("Release: run tests.")).user, "");
});

Deno.test("a turn that is cut short spends nothing, unless the relay had been made", async () => {
  using repo = await repoWith(FREEZE);
  const session = new Session(repo);
  await session.prompt();
  const again = await session.prompt();
  assert.deepEqual(boxTitles(again.context), ["Freeze"]);

  session.reply(again.context);
  assert.equal((await session.prompt()).stdout, "{}");
  assert.deepEqual(await deliveries(repo), ["freeze by agent"]);
});

Deno.test("parallel sessions do not repeat a daily reminder", async () => {
  using repo = await repoWith(FREEZE);
  const sessions = Array.from({ length: 6 }, () => new Session(repo));
  const prompts = await Promise.all(sessions.map((session) => session.prompt()));
  const stops = await Promise.all(sessions.map((session) => session.stop()));
  assert.deepEqual(prompts.flatMap(({ context }) => boxTitles(context)), ["Freeze"]);
  assert.deepEqual(stops.flatMap(({ user }) => boxTitles(user)), ["Freeze"]);
});

Deno.test("another session takes over from one that failed, ended, died or fell silent", async () => {
  const endings = {
    failed: (session: Session) => session.fire("StopFailure"),
    ended: (session: Session) => session.end(),
    silent: (session: Session) => session.repo.advanceClock(HOUR),
    died: () => {},
  };
  for (const [name, end] of Object.entries(endings)) {
    using repo = await repoWith(FREEZE);
    const first = new Session(repo);
    first.env.CLAUDE_PID = name === "died"
      ? (await repo.sh("echo $$")).stdout.trim()
      : `${Deno.pid}`;
    await first.prompt();
    await end(first);
    assert.deepEqual(boxTitles((await new Session(repo).prompt()).context), ["Freeze"], name);
  }
});

Deno.test("a custom hook's one warning outlives its session, with secrets masked on disk", async () => {
  using repo = await repoWith();
  const first = new Session(repo);
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const body = `event: "PostToolUse", run: () => escalate("warn", "Leak", "Revoke ${secret} now.")`;
  const payload = JSON.stringify(first.payload("PostToolUse"));
  assert.equal(
    (await first.feed("PostToolUse", payload, writeSourceHook(repo, "leak", body))).stdout,
    "{}",
  );
  await first.end();
  excludes(Object.values(repo.snapshot(".hooktalk")).join(), secret);

  const second = new Session(repo);
  await second.prompt();
  includes((await second.stop()).user, "Revoke [masked] now.");
});

Deno.test("a relay raised inside a subagent reaches the user through the main session", async () => {
  using repo = await repoWith();
  const session = new Session(repo);
  const hook = writeSourceHook(
    repo,
    "sub",
    'event: "PreToolUse", run: () => relay("Note", "From below.")',
  );
  const payload = JSON.stringify(session.payload("PreToolUse.Bash.subagent"));
  assert.equal((await session.feed("PreToolUse", payload, hook)).stdout, "{}");
  includes((await session.stop()).user, "From below.");
});
