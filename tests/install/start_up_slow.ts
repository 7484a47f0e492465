// What makes an entry start quickly. The benchmark measures how quickly.

import { DatabaseSync } from "node:sqlite";
import { benchRepo, casesOf } from "../bench/workload.ts";
import { assert, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { Session } from "../support/session.ts";

const KIT = ".claude/hooks/hooktalk";

Deno.test("a hook that is all synchronous still gets its compiled code cached", async () => {
  using repo = await Repo.installed();
  repo.env.DENO_DIR = `${repo.base}/cache`;
  const uncached = new Set(["pre-tool-use", "post-tool-use", "core", "shell"]);
  for (let runs = 0; runs < 2 && uncached.size > 0; runs++) {
    await new Session(repo).bash("ls");
    await new Session(repo).fire("PostToolUse");
    const cache = new DatabaseSync(`${repo.env.DENO_DIR}/v8_code_cache_v2`);
    for (const { specifier } of cache.prepare("select specifier from codecache").all()) {
      uncached.delete(/([\w-]+)\.mjs/.exec(specifier)[1]);
    }
    cache.close();
  }
  assert.deepEqual([...uncached], []);
});

Deno.test("builds are ASCII, and a build holds the shell parser only if it needs it", async () => {
  using repo = await Repo.installed();
  const builds = Object.entries(repo.snapshot(".claude/hooks/hooktalk")).filter(([name]) =>
    name.endsWith(".mjs")
  );
  for (const [name, code] of builds) assert.ok(!/[\u0080-\uffff]/.test(code), name);
  const withParser = builds.filter(([, code]) => code.includes("npm:unbash")).map(([name]) => name);
  assert.deepEqual(withParser, ["shared/shell-parser.mjs"]);
});

Deno.test("the launcher's settings for Deno do not reach the user's notifier", async () => {
  using repo = await Repo.installed();
  repo.addProgram("notifier", `env >"${repo.base}/env"`);
  repo.configure({ notify: { command: ["notifier"] } });
  await new Session(repo).fire("Notification");
  assert.doesNotMatch(repo.read("../env"), /DENO_V8_FLAGS|DENO_NO_PACKAGE_JSON/);
});

Deno.test("the user's own settings for Deno reach their checks", async () => {
  using repo = await Repo.installed();
  repo.configure({ checks: [{ id: "env", on: "edit", run: "env | grep ^DENO_ >../env" }] });
  Object.assign(repo.env, {
    DENO_V8_FLAGS: "--max-old-space-size=8192",
    DENO_NO_PACKAGE_JSON: "1",
  });
  repo.write("a.ts", "");
  await new Session(repo).fire("PostToolUse", { tool_input: { file_path: repo.path("a.ts") } });
  includes(repo.read("../env"), "DENO_V8_FLAGS=--max-old-space-size=8192\n");
  includes(repo.read("../env"), "DENO_NO_PACKAGE_JSON=1");
});

Deno.test("each hot path loads only the shared files that it needs", async () => {
  using repo = await benchRepo({ rules: 4, checks: 2 });
  using plain = await benchRepo();
  const loadedBy = async (repo: Repo) => {
    const cases = await casesOf(repo);
    for (const name of Object.keys(repo.snapshot(`${KIT}/shared`))) {
      repo.write(
        `${KIT}/shared/${name}`,
        `${repo.read(`${KIT}/shared/${name}`)}console.error("${name.slice(0, -4)}");`,
      );
    }
    const loaded = {};
    for (const [path, { command, ...options }] of Object.entries(cases)) {
      await repo.sh(command, options);
      const { stderr } = await repo.sh(command.replace(" 2>/dev/null", ""), options);
      loaded[path] = stderr.trim().replaceAll("\n", " ");
    }
    return loaded;
  };
  const line = "core before-call shell";
  assert.deepEqual(await loadedBy(plain), {
    line,
    packLine: `${line} packs`,
    read: "core before-call",
    prompt: "core prompt",
    edit: "core after-call prompt",
    stop: "core prompt turn-end",
  });
  const { read, edit } = await loadedBy(repo);
  assert.deepEqual([read, edit], ["core before-call team-rules", "core after-call prompt"]);
  assert.deepEqual(plain.read(`${KIT}/mod.mjs`).match(/(?<=shared\/)[\w-]+/g).sort(), [
    "api",
    "core",
  ]);
});

Deno.test("only what is nearly always needed is named by a literal, which Deno reads ahead", async () => {
  using repo = await Repo.installed();
  const code = Object.values(repo.snapshot(`${KIT}/shared`)).join();
  includes(code, 'import(String("./packs.mjs"))');
  const literals = new Set(code.match(/(?<=\bimport\("\.\/)[\w-]+(?=\.mjs)/g));
  assert.deepEqual([...literals].sort(), ["shell", "team-commands"]);
});

Deno.test("a line, a read and a prompt wait for no deadline, and have V8 make no machine code", async () => {
  using repo = await benchRepo();
  const cases = await casesOf(repo, ["line", "read", "prompt"]);
  const change = (name: string, edit) =>
    repo.write(`${KIT}/${name}`, edit(repo.read(`${KIT}/${name}`)));
  change(
    "shared/core.mjs",
    (code) => code.replace('Deno.stat("/")', '(console.error("waits"),$&)'),
  );
  includes(repo.read(`${KIT}/shared/core.mjs`), '"waits"');
  const flags = `--log-code,--no-logfile-per-isolate,--logfile=${repo.base}/v8.log`;
  change("run.sh", (text) => text.replace("--no-lazy", `$&,${flags}`));
  for (const [path, { command, ...options }] of Object.entries(cases)) {
    await repo.sh(command, options);
    const { stdout, stderr } = await repo.sh(command.replace(" 2>/dev/null", ""), options);
    assert.deepEqual([stdout, stderr], ["{}", ""], path);
    includes(repo.read("../v8.log"), "code-creation,");
    assert.deepEqual(repo.read("../v8.log").match(/^code-creation,RegExp.*/gm), null, path);
  }
});

Deno.test("the host's process is looked for at all but Claude Code's own tool calls", async () => {
  using repo = await Repo.installed();
  repo.addProgram("deno", 'printf %s "$HOOKTALK_PARENT"');
  const found = async (words: string, env = {}) =>
    (await repo.sh(`sh ${KIT}/run.sh ${words}; exit 0`, { env })).stdout;
  assert.equal(await found("pre-tool-use claude"), "");
  assert.equal(
    await found("pre-tool-use claude", { COPILOT_PROJECT_DIR: repo.root }),
    `${Deno.pid}`,
  );
  assert.equal(await found("pre-tool-use gemini"), `${Deno.pid}`);
  assert.equal(await found("user-prompt-submit claude"), `${Deno.pid}`);
});

Deno.test("the gate and the command line work under a Deno that refuses one of the flags", async () => {
  using repo = await Repo.installed();
  repo.write(`${KIT}/run.sh`, repo.read(`${KIT}/run.sh`).replace("--no-lazy", "--no-longer"));
  assert.equal((await new Session(repo).bash("sudo ls")).verdict, "deny");
  const { stdout, stderr } = await repo.cli("explain", "sudo ls");
  includes(stdout, "sudo");
  assert.equal(stderr, "");
  assert.deepEqual(await repo.log("error"), []);
});
