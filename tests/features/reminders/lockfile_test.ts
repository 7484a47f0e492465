import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

// Each manifest as it starts, after a change beside its dependencies, and after one to them.
const NODE = [
  '{"scripts": {}, "dependencies": {"a": "1", "b": "1"}}',
  '\ufeff{\r\n"scripts": {"x": "y"}, "dependencies": {"b": "1", "a": "1"}}',
  '{"dependencies": {"a": "2", "b": "1"}}',
];
const DENO = [
  '{"imports": {"a": "npm:a@1"}}',
  '{// why\n"imports": {"a": "npm:a@1", "@/": "./src/",}}',
  '{"imports": {"a": "npm:a@1", "b": "jsr:@x/b"}}',
];
const CARGO = [
  '[package]\ndescription = "a"\n[dependencies]\na = "1"\n[dev-dependencies.b]\nversion = "1"',
  `[package]\ndescription = """\n[dependencies]\nz = "1"\n"""\n[dependencies]\na='1' # why\n[dev-dependencies.b]\nversion = "1"`,
  '[dependencies]\na = "1"\n[dev-dependencies.b]\nversion = "2"',
];
const GO = [
  "module m\ngo 1.22\nrequire example.com/a v1.0.0\n",
  "module m\ngo 1.23\nrequire (\n\texample.com/a v1.0.0 // indirect\n)\n",
  "module m\nrequire example.com/a v1.1.0\n",
];
const PYTHON = [
  '[project]\ndependencies = ["a[x]>=1", "b"]',
  '[project]\ndescription = "d"\ndependencies = [\n  "b",\n  "a[x] >= 1",\n]\n[tool.ruff]\nline-length = 99',
  '[project]\ndependencies = [\n  "a[x]>=1",\n  "b",\n  "c",\n]',
];

async function edit(session: Session, name: string, text: string, fields = {}) {
  const call = {
    tool_name: "Write",
    tool_input: { file_path: session.repo.path(name) },
    ...fields,
  };
  await session.fire("PreToolUse", call);
  session.repo.write(name, text);
  return (await session.fire("PostToolUse", call)).context;
}

const CASES = [
  ["package.json", NODE, "package-lock.json", "npm install"],
  ["packages/web/package.json", NODE, "pnpm-lock.yaml", "pnpm install"],
  ["my app/package.json", NODE, "my app/yarn.lock", "cd 'my app' && yarn install"],
  ["deno.jsonc", DENO, "deno.lock", "deno install"],
  ["Cargo.toml", CARGO, "Cargo.lock", "cargo update --workspace"],
  ["go.mod", GO, "go.sum", "go mod tidy"],
  ["pyproject.toml", PYTHON, "uv.lock", "uv lock"],
] as const;

for (const [manifest, [start, harmless, changed], lockfile, command] of CASES) {
  Deno.test(`only a change to the dependencies in ${manifest} suggests: ${command}`, async () => {
    using repo = await Repo.installed();
    repo.write(manifest, start);
    repo.write(lockfile, "locked");
    const session = new Session(repo);
    assert.equal(await edit(session, manifest, harmless), "");
    const context = await edit(session, manifest, changed);
    includes(context, "ask the user before you run it");
    includes(context, `but ${lockfile} did not.\n│   ${command}\n`);
  });
}

Deno.test("it is silent without a lockfile, once said, and once the lockfile has followed", async () => {
  using repo = await Repo.installed();
  repo.write("package.json", NODE[0]);
  const session = new Session(repo);
  assert.equal(await edit(session, "package.json", NODE[2]), "");

  repo.write("package-lock.json", "one");
  includes(await edit(session, "package.json", NODE[0]), "npm install");
  assert.equal(await edit(session, "README.md", "text"), "");
  repo.write("package-lock.json", "one more");
  assert.equal(await edit(session, "package.json", NODE[1]), "");
  includes(await edit(session, "package.json", NODE[2]), "npm install");
});

Deno.test("a subagent's edit is brought up with the main agent", async () => {
  using repo = await Repo.installed();
  repo.write("package.json", NODE[0]);
  repo.write("package-lock.json", "one");
  const session = new Session(repo);
  assert.equal(await edit(session, "package.json", NODE[2], { agent_id: "a1" }), "");
  includes((await session.prompt()).context, "npm install");
});

Deno.test("a manifest that the shell changed is noticed, unless its lockfile followed", async () => {
  using repo = await Repo.installed();
  for (const folder of ["web", "api"]) {
    repo.write(`${folder}/package.json`, '{"dependencies": {"a": "1"}}');
    repo.write(`${folder}/package-lock.json`, "{}");
  }
  await repo.commit();
  const session = new Session(repo);
  await session.prompt();
  await session.bash("sed -i s/1/2/ */package.json");
  for (const folder of ["web", "api"]) {
    repo.write(`${folder}/package.json`, '{"dependencies": {"a": "2"}}');
  }
  repo.write("api/package-lock.json", '{"a": 2}');
  await session.stop();
  const { context } = await session.prompt();
  assert.deepEqual(context.match(/cd \w+ && npm install/g), ["cd web && npm install"]);
});
