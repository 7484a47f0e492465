import { covers } from "../../../lib/features/handoff/commands.ts";
import { readHandoff } from "../../../lib/features/handoff/store.ts";
import { updateHandoff } from "../../../lib/features/handoff/update.ts";
import { exportSession, listPages } from "../../../lib/features/journal/mod.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { fixture } from "../../support/checkout.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { play, SESSIONS } from "./sessions.ts";
import { edited, handoffOf, projectOf, say, work } from "./work.ts";

function save({ repo, id, transcript }: Session, sessionId = id) {
  const facts = { sessionId, host: "claude", root: repo.root, attended: true, transcript };
  updateHandoff(projectOf(repo), facts);
  return readHandoff(projectOf(repo), sessionId)!;
}

for (const [name, { script, ...labels }] of Object.entries(SESSIONS)) {
  Deno.test(`the handoff of ${name}`, async () => {
    using repo = await Repo.empty({ git: false });
    const session = new Session(repo);
    for (const line of script) play(session, line), save(session);
    const marked = (verb: string) =>
      script.find((line) => line.startsWith(verb))!.slice(verb.length);
    const expected = {
      ...{ requests: [], failures: [], commits: [], answer: undefined, changeReport: undefined },
      ...{ goal: marked("you* "), lastReply: marked("agent* "), ...labels },
    };
    // Saved after every step, and read in one go.
    for (const handoff of [save(session), save(session, "at-once")]) {
      const { goal, lastReply, answer, changeReport, requests, failures, commits = [] } = handoff;
      assert.deepEqual({
        ...{ goal, lastReply, answer, changeReport },
        requests: requests.filter((request) => request !== goal),
        failures: failures.map(({ command }) => command),
        commits: commits.map(({ hash = "", subject }) => `${hash} ${subject}`.trim()),
      }, expected);
    }
    exportSession(projectOf(repo), { host: "claude", sessionId: "s", path: session.transcript });
    assert.equal(listPages(projectOf(repo))[0].title, expected.goal);
  });
}

Deno.test("the next session reads the work, and takes over its goal if it only carries on", async () => {
  using repo = await Repo.installed();
  const first = new Session(repo);
  for (const line of Object.values(SESSIONS)[0].script) play(first, line);
  await first.stop("Bye!");
  await first.end();
  const next = new Session(repo);
  const { context } = await next.start();
  const goal = "## Goal\n> Add rate limiting to the login endpoint\n";
  for (const part of [goal, "counters to Redis", '## Commits made\n- `1a2b3c4` "Limit logins"']) {
    includes(context, part);
  }
  assert.doesNotMatch(context, /Bye|"yes"|"go on"|"ok"|test_burst|Latest requests/);
  includes(context, '## Requests before the goal\n- "Quick question');

  await work(next, "Carry on where we left off").end();
  includes((await new Session(repo).start()).context, goal);
});

Deno.test("a long reply keeps its end, where the next step is", async () => {
  using repo = await Repo.empty({ git: false });
  const session = work(new Session(repo), "Port it");
  session.reply(`Ported.\n${"- One more file is done.\n".repeat(200)}Next, delete the old client.`);
  const { lastReply } = save(session);
  assert.match(lastReply!, /^Ported\.\n[^]*…\n\n- One more[^]*old client\.$/);
  assert.ok(lastReply!.length <= 1500);
});

Deno.test("a handoff of version 1 goes on from all that it held", async () => {
  using repo = await Repo.empty({ git: false });
  repo.write(".hooktalk/handoffs/stored.json", fixture("stored/v1/handoff.json"));
  const session = new Session(repo, "stored");
  say(session, "thanks");
  session.reply("Bye!");
  save(session);
  const body = (text: string) => text.slice(text.indexOf("## Goal"));
  assert.equal(body(handoffOf(session)), body(fixture("stored/v1/handoff.md")));
  say(session, "Also bump the version");
  edited(session, "package.json");
  assert.equal(save(session).goal, "The sum test fails. Fix it.");
  excludes(handoffOf(session), "Bye");
});

Deno.test("a failure is cleared only by a run that takes in all that it ran", () => {
  const cleared = [
    ["pytest tests/a.py::test_x -xvs", "python3 -m pytest tests/"],
    ["pytest -k 'slow and db' --tb=short", ".venv/bin/pytest"],
    ["pytest tests/a.py --runslow", "pytest --runslow"],
    ["npm test -- a.test.ts -t 'adds up'", "npm run lint && CI=1 npm run test > log 2>&1"],
    ["go test ./pkg/a -run TestX -count=1", "go test -race ./..."],
    ["go test", "go test ./..."],
    ["cargo test -p core parse", "cargo test -p core"],
    ["bundle exec rspec spec/a_spec.rb:12", "rspec spec/a_spec.rb"],
    ["deno test -A tests/a_test.ts --filter x", "deno test -A"],
    ["./gradlew test --tests Foo", "./gradlew test"],
    ["cd api && pytest tests/a.py", "cd /p/api && pytest"],
    ["make check | tee log", "make check | tee log"],
    ["git commit -m One", "git commit -m Two"],
    ["make check", "make clean; make check"],
  ];
  const kept = [
    ["pytest", "pytest tests/a.py"],
    ["pytest tests/a.py", "pytest -k other"],
    ["pytest tests/a.py", "pytest --collect-only"],
    ["pytest tests/a.py", "pytest --ignore tests/a.py"],
    ["pytest tests/a.py --runslow", "pytest"],
    ["pytest tests/api_v2/a.py", "pytest tests/api"],
    ["DB=pg pytest tests/a.py", "pytest"],
    ["pytest tests/a.py", "pytest | tail"],
    ["pytest tests/a.py", "pytest || true"],
    ["pytest tests/a.py", "pytest; echo done"],
    ["pytest tests/a.py", "npm test"],
    ["cd api && pytest", "cd web && pytest"],
    ["npm run test:e2e", "npm test"],
    ["npm run build && npm test -- a", "npm test"],
    ["go test ./pkg/a", "go test"],
    ["go test -race ./pkg/a", "go test ./..."],
    ["cargo test --workspace", "cargo test"],
    ["make deploy prod", "make deploy"],
  ];
  for (const pair of [...cleared, ...kept]) {
    const [failed, passed] = pair.map((command) => ({ command }));
    assert.equal(covers(passed, failed, "/p"), cleared.includes(pair), pair.join(" / "));
  }
});
