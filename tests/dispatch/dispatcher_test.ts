import fc from "fast-check";
import { effectsOf } from "../../lib/dispatch/effects.ts";
import { Dispatcher } from "../../lib/dispatch/mod.ts";
import { assert, includes } from "../support/assert.ts";
import { CHECKOUT } from "../support/checkout.ts";
import { mustRun } from "../support/process.ts";
import { Repo } from "../support/repo.ts";
import { CELLS, OUTPUTS, own, prints } from "./matrix.ts";
import { BASH, dispatcherFor, withHooks } from "./support.ts";

const decides = (permissionDecision: string, permissionDecisionReason = permissionDecision) =>
  prints(own("PreToolUse", { permissionDecision, permissionDecisionReason }));

Deno.test("every cell of the delivery matrix has its effect", async () => {
  using repo = await Repo.empty({ git: false });
  for (const { event, output, letters, token, script } of CELLS) {
    const hooks = dispatcherFor(repo, { [event]: [script] });
    const { toModel, toUser, decision, halt } = await hooks.dispatch(event, { trigger: "manual" });
    const found = [
      toModel.join().includes(token) && "M",
      toUser.join().includes(token) && "U",
      decision === "block" && "B",
      halt && "H",
    ];
    assert.equal(found.filter(Boolean).join("") || "-", letters, `${event} ${output}`);
  }
});

Deno.test("block beats ask, ask beats allow, and an ask without a user is a block", async () => {
  using repo = await Repo.empty({ git: false });
  const merged = async (verdicts: string[], attended: boolean) => {
    const hooks = dispatcherFor(repo, { PreToolUse: verdicts.map((it) => decides(it)) }, {
      attended,
    });
    const { decision, toModel, toUser } = await hooks.dispatch("PreToolUse", BASH);
    return [decision, toModel, toUser];
  };
  assert.deepEqual(await merged(["allow", "deny", "ask"], true), ["block", ["deny"], ["deny"]]);
  assert.deepEqual(await merged(["ask", "allow"], true), ["ask", [], ["ask"]]);
  assert.deepEqual(await merged(["ask", "allow"], false), ["block", ["ask"], ["ask"]]);
  assert.deepEqual(await merged(["allow"], true), ["allow", [], []]);
  assert.deepEqual(await merged([], true), [undefined, [], []]);
  assert.equal((await merged(["defer"], false))[0], "block");
});

Deno.test("an answer with one bad field is void, and the user learns which", async () => {
  using repo = await Repo.empty({ git: false });
  const answer = { decision: "block", systemMessage: null };
  const result = await dispatcherFor(repo, { PreToolUse: [prints(answer)] })
    .dispatch("PreToolUse", BASH);
  assert.equal(result.decision, undefined);
  includes(result.toUser[0], '"systemMessage" must be of type string');
});

Deno.test("no output makes the dispatcher throw, and none but a refusal blocks", () => {
  const keys = ["decision", "continue", "systemMessage", "hookSpecificOutput", "reason"];
  const answers = fc.dictionary(fc.constantFrom(...keys), fc.jsonValue()).map(JSON.stringify);
  const occasion = { event: "PreToolUse", attended: true, manual: false, fit: String };
  fc.assert(
    fc.property(fc.oneof(answers, fc.string()), fc.constantFrom(0, 1, 127), (stdout, code) => {
      const { decision, toUser } = effectsOf({}, { code, stdout, stderr: "" }, occasion);
      return decision === undefined && toUser.every((text) => typeof text === "string");
    }),
    { seed: 6, numRuns: 500 },
  );
});

Deno.test("a blocked prompt takes other hooks' context with it", async () => {
  using repo = await Repo.empty({ git: false });
  const hooks = dispatcherFor(repo, { UserPromptSubmit: ["echo context", OUTPUTS.block("no")] });
  const { toModel, toUser } = await hooks.dispatch("UserPromptSubmit", { prompt: "Hi" });
  assert.deepEqual({ toModel, toUser }, { toModel: [], toUser: ["no"] });
});

Deno.test("context over 10,000 units goes to a file, and the model gets its start", async () => {
  using repo = await Repo.empty({ git: false });
  const contextOf = async (length: number) => {
    const hooks = dispatcherFor(repo, { SessionStart: [`printf %0${length}d 0`] }, {
      transcriptPath: repo.path("session.jsonl"),
    });
    return (await hooks.dispatch("SessionStart", { source: "startup" })).toModel[0];
  };
  assert.equal(await contextOf(10_000), "0".repeat(10_000));
  const pointer = await contextOf(10_001);
  assert.ok(pointer.length < 2300);
  assert.equal(repo.read(/in (\S+) and/.exec(pointer)[1]), "0".repeat(10_001));
});

Deno.test("stops are refused up to the cap, which starts again with each turn", async () => {
  using repo = await Repo.empty({ git: false });
  const env = { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: "2" };
  const hooks = new Dispatcher(
    withHooks(repo, { Stop: ["grep -o 'active\":[a-z]*' >&2; exit 2"] }, { env }),
  );
  const seen = [];
  for (let stop = 0; stop < 4; stop++) {
    const { decision, toModel } = await hooks.dispatch("Stop", {});
    seen.push(`${decision} ${toModel[0].split(":")[1]}`);
  }
  assert.deepEqual(seen, ["block false", "block true", "undefined true", "block false"]);
});

Deno.test("an async hook holds nothing up, and its context comes with a later event", async () => {
  using repo = await Repo.empty({ git: false });
  const waits = `until [ -f go ]; do sleep 0.02; done; ${OUTPUTS.context("late", "PreToolUse")}`;
  const hooks = dispatcherFor(repo, { PreToolUse: [{ command: waits, async: true }] });
  const { runs, toModel } = await hooks.dispatch("PreToolUse", BASH);
  assert.deepEqual(toModel, []);
  repo.write("go", "");
  const keepAlive = setInterval(() => {}, 1000);
  await runs[0].background;
  clearInterval(keepAlive);
  assert.deepEqual((await hooks.dispatch("Stop", {})).toModel, []);
  assert.deepEqual((await hooks.dispatch("PostToolUse", BASH)).toModel, ["late"]);
  assert.deepEqual((await hooks.dispatch("PostToolUse", BASH)).toModel, []);
});

Deno.test("a hook gets the payload, the settings' env and the agent's folder", async () => {
  using repo = await Repo.empty({ git: false, name: "my $& repo" });
  repo.write("src/a", "");
  const options = withHooks(repo, {
    UserPromptSubmit: [
      'cat >../payload; echo "$A $B $CLAUDE_CODE_SESSION_ID $CLAUDE_CODE_SESSION_ATTENDED"',
      { command: "echo", args: ["${CLAUDE_PROJECT_DIR}", "$A;"] },
    ],
  }, { env: { A: "settings", B: "settings" } });
  const hooks = new Dispatcher({ ...options, sessionId: "s1", env: { B: "caller" } });
  const fields = { prompt: "Hi", cwd: repo.path("src") };
  const { toModel } = await hooks.dispatch("UserPromptSubmit", fields);
  assert.deepEqual(toModel.sort(), [`${repo.root} $A;`, "settings caller s1 0"]);
  assert.deepEqual(JSON.parse(repo.read("payload")), {
    ...fields,
    session_id: "s1",
    transcript_path: "",
    hook_event_name: "UserPromptSubmit",
  });
});

Deno.test("the export is documented, and loads neither the runner nor a feature", async () => {
  const deno = (...args: string[]) =>
    mustRun([Deno.execPath(), ...args, "lib/dispatch/mod.ts"], { cwd: CHECKOUT });
  await deno("doc", "--lint");
  const { modules } = JSON.parse(await deno("info", "--json"));
  const unwanted = /\/lib\/(mod\.ts|protocol\/runner|install|cli|gate|delivery|reminders)/;
  const loaded = modules.map(({ specifier }) => specifier);
  assert.ok(loaded.some((name) => name.endsWith("/dispatcher.ts")));
  assert.deepEqual(loaded.filter((name) => unwanted.test(name)), []);
});
