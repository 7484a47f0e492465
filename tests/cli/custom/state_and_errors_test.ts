import {
  defineHook,
  inject,
  projectState,
  sessionState,
  testHook,
  testProject,
} from "../../../lib/mod.ts";
import { assert, excludes, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { commandsOf, Session } from "../../support/session.ts";

const FILE = ".claude/hooks/custom/mine.ts";

async function repoWithHook(fields: string) {
  const repo = await Repo.installed();
  repo.write(
    FILE,
    `import * as kit from "../hooktalk/mod.mjs";\nawait kit.runHook(kit.defineHook({ ${fields} }));`,
  );
  assert.equal((await repo.cli("sync")).code, 0);
  return repo;
}

Deno.test("ten edits at once keep ten entries, and cleanup leaves a project's state", async () => {
  using repo = await repoWithHook(`event: "PostToolUse", run(event, project) {
    const own = kit.sessionState(event, project, "files", []).update((files) => files.push(event.tool.paths[0]));
    const all = kit.projectState(project, "../edits", { count: 0 }).update((state) => ++state.count);
    return kit.inject(own + " of " + all);
  }`);
  const edit = (session: Session, file_path: string) =>
    session.feed(
      "",
      JSON.stringify(session.payload("PostToolUse", { tool_input: { file_path } })),
      commandsOf(repo, "PostToolUse")[1],
    );
  const session = new Session(repo);
  await edit(session, "first");
  await Promise.all(Array.from({ length: 10 }, (_, n) => edit(session, `f${n}`)));
  assert.equal((await edit(session, "last")).context, "12 of 12");
  for (const name of Object.keys(repo.snapshot(".hooktalk/state"))) {
    repo.age(`.hooktalk/state/${name}`, 1e10);
  }
  await session.end();
  assert.equal((await edit(new Session(repo), "next")).context, "1 of 13");
});

Deno.test("state lasts across testHook calls, and a failed update loses nothing", async () => {
  const hook = defineHook({
    event: "UserPromptSubmit",
    run: (event, project) =>
      inject(String(sessionState(event, project, "n", { n: 0 }).update((state) => ++state.n))),
  });
  using project = testProject();
  const texts = [];
  for (const sessionId of ["a", "a", "b"]) {
    texts.push((await testHook(hook, { sessionId }, project))[0].text);
  }
  assert.deepEqual(texts, ["1", "2", "1"]);

  const state = projectState(project, "mine", { version: 7, list: [] });
  state.update(({ list }) => list.push("kept"));
  assert.throws(() => state.update((value) => value.list.pop().no.such), TypeError);
  assert.throws(() => state.update(() => Promise.resolve()), /cannot be async/);
  assert.throws(() => state.update((value) => value.list = new Set()), /only JSON/);
  assert.deepEqual(state.read(), { version: 7, list: ["kept"] });
});

Deno.test("a missing permission names the file and the fix, and `hooks` shows it", async () => {
  using repo = await repoWithHook('event: "Stop", run() { new Deno.Command("git").outputSync(); }');
  const fire = () =>
    repo.run([repo.path(".claude/hooks/hooktalk/cli.mjs"), "hooks", "--event", "stop"], {
      stdin: "{}",
    });
  const { stderr } = await fire();
  for (const part of [FILE, '"git"', "permissions.run", "cli.mjs sync"]) includes(stderr, part);
  excludes(stderr, "--allow-run");
  repo.write(FILE, repo.read(FILE).replace("run()", 'permissions: { run: ["git"] }, run()'));
  await repo.cli("sync");
  assert.equal((await fire()).stderr, "");
});

Deno.test("explain has a custom hook's verdict, and the log its name", async () => {
  using repo = await repoWithHook(
    'event: "PreToolUse", run: ({ tool }) => tool.command === "make ship" ? kit.deny("Tag it.") : undefined',
  );
  const { stdout } = await repo.cli("explain", "make ship");
  for (const part of [`${FILE}: Tag it.`, "Verdict: deny"]) includes(stdout, part);
  includes((await repo.cli("explain", "make")).stdout, "Verdict: allow");
  assert.deepEqual(await repo.log(), []);
  const session = new Session(repo);
  const payload = session.payload("PreToolUse", { tool_input: { command: "make ship" } });
  await session.feed("", JSON.stringify(payload), commandsOf(repo, "PreToolUse")[1]);
  includes((await repo.cli("log")).stdout, "mine.ts");
});
