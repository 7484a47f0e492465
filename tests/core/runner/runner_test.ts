import { assert, includes } from "../../support/assert.ts";
import { CHECKOUT } from "../../support/checkout.ts";
import { Repo } from "../../support/repo.ts";
import { readAnswer, Session } from "../../support/session.ts";
import { writeSourceHook } from "../../support/source_hook.ts";

async function fireCustom(event: string, body: string, prelude = "") {
  using repo = await Repo.empty();
  const session = new Session(repo);
  const command = writeSourceHook(repo, "hook", `event: "${event}", ${body}`, prelude);
  return await session.feed(event, JSON.stringify(session.payload(event)), command);
}

Deno.test("a deny carries both forms, and an abstention is exactly the no-op", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo);
  const { answer, reason } = await session.bash("sudo ls");
  assert.deepEqual(answer, {
    decision: "block",
    reason,
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: reason,
    },
  });
  assert.deepEqual(Object.keys((await session.bash("git push")).answer), ["hookSpecificOutput"]);
  await session.start();
  assert.equal((await session.bash("ls")).stdout, "{}");
});

Deno.test("a script runs straight from the checkout", async () => {
  using repo = await Repo.empty();
  const stdin = JSON.stringify(
    new Session(repo).payload("PreToolUse", { tool_input: { command: "sudo ls" } }),
  );
  const { stdout } = await repo.deno(["run", "-A", `${CHECKOUT}/hooks/pre-tool-use.ts`], { stdin });
  assert.equal(readAnswer(stdout).verdict, "deny");
});

Deno.test("unknown fields, unknown values and fields of a new type are tolerated", async () => {
  using repo = await Repo.installed();
  repo.write(".context/notes.md", "Use tabs.");
  const fields = { source: "teleport", novel: { a: 1 }, transcript_path: null, message: { b: 2 } };
  const { context, user } = await new Session(repo).fire("SessionStart", fields);
  includes(context, "Use tabs.");
  assert.equal(user, "");
});

Deno.test("stray output cannot corrupt the answer", async () => {
  const noise =
    'console.log("a"); console.table([1]); Deno.stdout.writeSync(new Uint8Array([98]));';
  const { answer } = await fireCustom(
    "PreToolUse",
    `run() { ${noise} return deny("No."); }`,
    'console.log("top")',
  );
  assert.equal(answer.reason, "No.");
});

Deno.test("a gate that fails in any way asks", async () => {
  const failures = [
    'run() { throw new Error("boom"); }',
    "run() { Deno.exit(2); }",
    'run: () => "deny"',
    "timeout: 0.2, run: () => new Promise(() => {})",
    'run: () => new Promise(() => setTimeout(() => { throw new Error("late"); }))',
  ];
  for (const body of failures) {
    assert.equal((await fireCustom("PreToolUse", body)).verdict, "ask", body);
  }
});

Deno.test("one failing feature takes no other with it", async () => {
  const boom = '() => { throw new Error("boom"); }';
  const start = await fireCustom("SessionStart", `run: [${boom}, () => inject("Still here.")]`);
  assert.equal(start.context, "Still here.");
  includes(start.user, "boom");
  assert.equal(
    (await fireCustom("PreToolUse", `run: [${boom}, () => deny("No.")]`)).verdict,
    "deny",
  );
  assert.equal((await fireCustom("Stop", `run: ${boom}`)).stdout, "{}");
  assert.equal((await fireCustom("PreCompact", `run: ${boom}`)).stdout, "");
});

Deno.test("the next start mentions an error once", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo);
  assert.equal((await session.feed("Stop", "{ cut")).stdout, "{}");
  includes((await session.start()).user, "1 error");
  assert.equal((await session.start()).user, "");
});

Deno.test("messages merge within the host's cap, and what does not fit comes next", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo);
  const body =
    'event: "SessionStart", run: () => [inject("a".repeat(6000)), inject("b".repeat(6000)), directive("T", "c")]';
  const payload = JSON.stringify(session.payload("SessionStart"));
  const { context } = await session.feed(
    "SessionStart",
    payload,
    writeSourceHook(repo, "big", body),
  );
  assert.ok(context.length <= 10_000);
  for (const part of ["a".repeat(6000), "│ c"]) includes(context, part);
  includes((await session.bash("ls")).context, "b".repeat(6000));
  assert.equal(
    (await fireCustom("SessionStart", 'run: () => inject("x".repeat(20000))')).context.length,
    10_000,
  );
});
