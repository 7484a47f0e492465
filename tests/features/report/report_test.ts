import { assert, excludes, includes } from "../../support/assert.ts";
import { call, finish, handoffOf } from "../handoff/work.ts";
import { Agent, CHECKS, committedRepo, filesOf, reportOf, statesOf, TOKEN } from "./support.ts";

Deno.test("a night is told from the record alone: checks, stops, files, commits and pushes", async () => {
  using repo = await committedRepo({ "a.txt": "one\ntwo\n", "old.txt": "old\n" }, {
    ...CHECKS,
  });
  await repo.sh(
    "git init -q --bare ../remote; git remote add origin ../remote; git push -q origin main",
  );
  const agent = new Agent(repo, "night-1");
  await agent.prompt("Change a");
  await agent.run("sed -i s/two/bug/ a.txt && rm old.txt");
  await agent.bash("sudo ls");
  await agent.bash("sudo ls");
  await agent.stop();
  const failing = await repo.cli("report", "--check");
  assert.equal(failing.code, 1);
  assert.match(failing.stdout, /^FAILING: 1 check fails/);

  // Sent back, it goes on. Until it stops again, no check has seen that.
  await agent.run("sed -i s/bug/three/ a.txt");
  const running = await reportOf(repo);
  assert.deepEqual([running.verdict, statesOf(running)], ["unverified", ["tests stale"]]);
  assert.equal(running.turns[0].finished, false);
  await agent.stop();

  await agent.prompt("Ship it");
  await agent.bash("git commit -qam Shipped");
  await repo.sh(
    "git commit -qam Draft; git commit -q --amend -m Shipped; git push -q origin main:work",
  );
  await agent.stop();
  await repo.commit("The user's own");
  repo.remove(agent.transcript);

  const report = await reportOf(repo, "night");
  const [first, second] = report.turns;
  assert.deepEqual([report.host, report.verdict], ["claude", "verified"]);
  assert.deepEqual(statesOf(report), ["tests passed"]);
  assert.deepEqual(report.turns.map(filesOf), [["changed a.txt 1 1", "deleted old.txt 0 1"], []]);
  assert.deepEqual(
    first.events.map(({ what }) => what).slice(0, 4),
    ["deny", "failed", "sent-back", "passed"],
  );
  assert.deepEqual([first.commits, first.pushes], [[], []]);
  assert.deepEqual(second.commits.map(({ subject }) => subject), ["Shipped"]);
  assert.deepEqual(second.pushes, [{ to: "origin/work", hash: second.commits[0].hash }]);
  const [{ command, ...stopped }] = report.stopped;
  assert.deepEqual(stopped, {
    call: "sudo ls",
    rule: "sudo",
    verdict: "deny",
    count: 2,
    granted: false,
  });
  assert.equal((await repo.sh(command)).code, 0);
  assert.equal((await agent.bash("sudo ls")).verdict, undefined);
  assert.equal((await reportOf(repo)).stopped[0].granted, true);
  await agent.stop();

  includes(
    (await repo.cli("report", "diff", first.id)).stdout,
    "+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+three\n",
  );
  const stat = (await repo.cli("report", "diff", first.id, "--stat")).stdout;
  assert.match(stat, /changed +a\.txt +\+1 -1/);
  excludes(stat, "@@");
});

Deno.test("every form tells of a turn that was reverted, and of a question that nobody could answer", async () => {
  using repo = await committedRepo({ "a.txt": "one\n" });
  const agent = new Agent(repo);
  await agent.prompt("Change a");
  await agent.change({ "a.txt": "two\n" });
  await agent.bash("dropdb -h db.example.com day");
  agent.env.CLAUDE_CODE_SESSION_ATTENDED = "0";
  await agent.bash("dropdb -h db.example.com night");
  await agent.stop();
  await repo.cli("undo", "revert", "last", "--dry-run");
  const before = await reportOf(repo);
  assert.deepEqual(before.stopped.map(({ unanswered }) => unanswered), [undefined, true]);
  assert.equal(before.turns[0].revertedAt, undefined);

  assert.equal((await repo.sh(before.turns[0].revert)).code, 0);
  assert.equal(repo.read("a.txt"), "one\n");
  await repo.cli("report", "--html", "../page.html");
  const forms = [await repo.cli("report"), await repo.cli("report", "--markdown")];
  for (const text of [...forms.map(({ stdout }) => stdout), repo.read("../page.html")]) {
    assert.match(text, /reverted \d{4}-/);
    assert.equal(text.match(/unanswered/g)?.length, 1);
    excludes(text, "undo revert");
  }
});

Deno.test("a reverted turn that only committed keeps its place among those that fit", async () => {
  using repo = await committedRepo({ "a.txt": "one\n" });
  repo.write("a.txt", "two\n");
  const agent = new Agent(repo);
  await agent.prompt("Commit it");
  await agent.run("git commit -qam Two");
  await agent.stop();
  assert.equal((await repo.cli("undo", "revert", "last")).code, 0);
  for (let turn = 0; turn < 5; turn++) await agent.prompt("Just a question");
  assert.match((await repo.cli("report")).stdout, /reverted .*: Commit it/);
});

Deno.test("in every form secrets are masked, text stays text, and a huge diff is cut", async () => {
  const key = Array.from({ length: 20 }, (_, at) => `MIIEvQ${at}`.padEnd(64, "Ab3"));
  const pem = (lines: string[]) =>
    ["-----BEGIN PRIVATE KEY-----", ...lines, "-----END PRIVATE KEY-----\n"].join("\n");
  using repo = await committedRepo({ "kept.txt": pem(key) });
  const agent = new Agent(repo);
  await agent.prompt(`a | b \`\`\` <script>x</script> @team \x1b[2J${TOKEN}`);
  await agent.change({
    "<img src=x>": `</pre><img src=y>\x1b]0;title\x07\nconst key = "${TOKEN}";\n`,
    'odd "é\n\x1b[31m.txt': "diff --git a/x b/x\n1\t2\tx\n",
    ".env": "GREETING=plainword\n",
    "new.txt": pem(key),
    "kept.txt": pem(key.toSpliced(10, 1)),
    "image.bin": new Uint8Array([0, 1, 2]),
    "huge.txt": "line\n".repeat(50_000),
    "z.txt": "the last file\n",
  });
  await agent.stop();
  await repo.cli("report", "--html", "../page.html");
  const page = repo.read("../page.html");
  const forms = [["--all"], ["--json"], ["--markdown"], ["diff", "last"]];
  const [text, json, markdown, diff] = await Promise.all(
    forms.map(async (args) => (await repo.cli("report", ...args)).stdout),
  );
  for (const form of [text, json, markdown, diff, page]) {
    for (const part of ["a1B2c3", "plainword", "MIIEvQ", "\x1b"]) excludes(form, part);
    includes(form, ".env");
  }
  for (const form of [diff, page]) {
    assert.match(form, /Cut: 4\d{4} more lines/);
    for (const part of ["+the last file", "A binary file", "+diff --git a/x b/x"]) {
      includes(form, part);
    }
  }
  assert.ok(filesOf(JSON.parse(json).turns[0]).includes('added odd "é\n\x1b[31m.txt 2 0'));
  assert.doesNotMatch(page, /<(img|script)/);
  assert.doesNotMatch(markdown.replace(/(`+).+?\1/g, ""), /[<|@`]/);
});

Deno.test("wrong use says what to do, and no record is no pass", async () => {
  using repo = await committedRepo({ "notes.html": "mine" });
  const fails = async (line: string, code: number, message: string) => {
    const result = await repo.cli(...line.split(" "));
    assert.equal(result.code, code, line);
    includes(result.stdout + result.stderr, message);
  };
  await fails("report", 0, "No session has been recorded");
  await fails("report --check", 1, "No session has been recorded");
  await new Agent(repo, "abc").prompt("Only a question");
  await fails("report --check", 0, "UNCHANGED");
  await fails("report xyz", 1, "The latest are: abc");
  await fails("report --json --markdown", 2, "either --json or --markdown");
  await fails("report diff", 2, "Name a turn");
  await fails("report diff last", 1, "No turn has changed anything");
  await fails("report diff nope-1", 1, 'No turn has the id "nope-1"');
  await fails(`report --html ${repo.path("notes.html")}`, 1, "is no earlier export");
});

Deno.test("the handoff and the journal have shell edits, checks and findings, and a refusal is no failure", async () => {
  using repo = await committedRepo({ "a.txt": "one\n" }, CHECKS);
  const agent = new Agent(repo);
  await agent.prompt("Change things");
  await agent.run("sed -i s/one/two/ a.txt");
  const { reason } = await agent.bash("sudo make install");
  finish(
    agent,
    call(agent, "Bash", { command: "sudo make install" }),
    `Hook error: ${reason}`,
    true,
  );
  await agent.stop();
  await agent.prompt("And more");
  await agent.change({ "b.txt": "b\n" });
  agent.note({
    kind: "weakened",
    findings: [{ path: "b.txt", line: 1, kind: "skipped", text: "it.skip" }],
  });
  await agent.fire("PreCompact");
  await repo.cli("journal", "export");
  const [handoff, journal] = [handoffOf(agent), repo.read(`.hooktalk/journal/${agent.id}.md`)];
  for (const text of [handoff, journal]) {
    for (const part of ["- `a.txt`", "- `tests` passed", "- `b.txt:1`: `it.skip`"]) {
      includes(text, part);
    }
  }
  includes(handoff, "- `b.txt`\n");
  includes(handoff, "the unfinished turn may have changed that");
  excludes(handoff, "sudo make install");
  includes(journal, "`sudo make install` — denied");
});
