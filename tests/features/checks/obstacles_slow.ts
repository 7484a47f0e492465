import { assert, includes, occurrences } from "../../support/assert.ts";
import { Agent, isAlive, LINT, QUIET, repoWith, until } from "./support.ts";

// A child, an orphan, and a child in a group of its own, none of which heeds a polite signal.
const FAMILY = `trap '' TERM; sleep 300 & a=$!; b=$(sleep 300 >/dev/null & echo $!)
perl -e 'setpgrp; sleep 300' & echo $$ $a $b $! >../pids.tmp; mv ../pids.tmp ../pids; wait`;

Deno.test("a check that cannot run blocks nothing, and the user is told once with the fix", async () => {
  using repo = await repoWith([
    { id: "absent", run: "no-such-tool {files}" },
    { id: "lost", run: "true", cwd: "nowhere" },
    { id: "typo", run: "if true" },
    { id: "asks", run: "! read answer" },
    { id: "stuck", run: FAMILY, timeout: "2s" },
  ]);
  const agent = new Agent(repo);
  agent.env.CLAUDE_CODE_SESSION_ATTENDED = "0";
  const { back, user } = await agent.turn({ "a.js": "1" });
  assert.equal(back, undefined);
  assert.equal(occurrences(user, "could not run"), 4);
  for (
    const part of [
      "no-such-tool",
      "Install it",
      '"nowhere" does not',
      "read by sh",
      "2 seconds",
      '"timeout"',
    ]
  ) {
    includes(user, part);
  }
  assert.deepEqual(repo.read("../pids").trim().split(" ").filter(isAlive), []);
  repo.remove("../pids");
  assert.deepEqual(await agent.turn({ "a.js": "2" }), QUIET);
  assert.ok(!repo.exists("../pids"), "the check that was too slow has been started again");
});

Deno.test("the kit answers before the host's timeout, with what the quicker checks found", async () => {
  using repo = await repoWith([{ ...LINT, on: "edit" }, {
    id: "slow",
    on: "edit",
    run: "sleep 300",
  }]);
  const agent = new Agent(repo);
  const launcher = ".claude/hooks/hooktalk/run.sh";
  repo.write(launcher, repo.read(launcher).replace("${4:-ceiling}", "10"));
  includes((await agent.edit("a.js", "BAD")).context, "a.js:1:BAD");
  includes((await agent.finish()).user, "The time that the host gives this hook ran out");
});

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  Deno.test(`a check's processes end when its hook gets ${signal}`, async () => {
    using repo = await repoWith([{
      id: "stuck",
      on: "edit",
      run: `echo $PPID >../hook; ${FAMILY}`,
    }]);
    const answered = new Agent(repo).edit("a.js", "");
    await until(() => repo.exists("../pids"), "the check had started");
    const pids = repo.read("../pids").trim().split(" ");
    assert.equal(pids.filter(isAlive).length, 4);
    Deno.kill(Number(repo.read("../hook")), signal);
    await answered;
    await until(() => !pids.some(isAlive), "its processes had ended");
  });
}

Deno.test("a trial runs no check", async () => {
  using repo = await repoWith([{ ...LINT, on: ["edit", "commit"] }]);
  const agent = new Agent(repo);
  agent.env.HOOKTALK_SCRATCH = repo.home;
  assert.equal((await agent.edit("a.js", "BAD")).stdout, "{}");
  assert.equal((await agent.bash("git add -A; git commit")).verdict, undefined);
  assert.deepEqual(repo.ran(), []);
});
