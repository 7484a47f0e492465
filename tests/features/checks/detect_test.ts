import { checksSection, detectChecks } from "../../../lib/features/checks/mod.ts";
import { salvage } from "../../../lib/core/config/section.ts";
import { assert } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";

async function detected(files: Record<string, string | object>) {
  using repo = await Repo.empty({ git: false });
  for (const [name, content] of Object.entries(files)) {
    repo.write(name, typeof content === "string" ? content : JSON.stringify(content));
  }
  const checks = detectChecks(repo.root);
  assert.deepEqual(salvage(checksSection, checks).issues, []);
  return checks;
}

const commands = async (files) =>
  (await detected(files)).map(({ on, run }) => `${on}: ${run.replace(/ --?[a-z][\w-]*/g, "")}`);

Deno.test("scripts run with the repo's package manager, and formatters come first, at stop", async () => {
  const scripts = { lint: "next lint", format: "dprint fmt", typecheck: "tsc", test: "vitest" };
  const managers = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "x": "npm" };
  for (const [lockfile, name] of Object.entries(managers)) {
    assert.deepEqual(await commands({ "package.json": { scripts }, [lockfile]: "" }), [
      `stop: ${name} run format`,
      `stop: ${name} run lint`,
      `stop: ${name} run typecheck`,
      `push: ${name} run test`,
    ]);
  }
  const named = { packageManager: "pnpm@10.0.0", scripts: { test: "jest" } };
  assert.deepEqual(await commands({ "package.json": named, "yarn.lock": "" }), [
    "push: pnpm run test",
  ]);
});

Deno.test("each tool is found by its own signs, and by no others", async () => {
  const cases: [Record<string, string | object>, ...string[]][] = [
    [{ "README.md": "prettier eslint ruff" }],
    [{ "package.json": "{ broken" }],
    [{ "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } }],
    [{ "package.json": { scripts: { test: "jest --watch" } } }],
    [
      { "package.json": { scripts: { lint: "eslint ." } }, "eslint.config.js": "" },
      "stop: eslint {files}",
    ],
    [{ "package.json": {}, "biome.json": "" }, "stop: biome check {files}"],
    [{ "package.json": {}, ".prettierrc": "", ".pnp.cjs": "" }, "stop: yarn prettier {files}"],
    [
      { "deno.jsonc": '{ "tasks": { "test": "deno test -A" } } // ours' },
      "stop: deno fmt {files}",
      "stop: deno lint {files}",
      "stop: deno check {files}",
      "push: deno task test",
    ],
    [
      { "pyproject.toml": "[tool.ruff]\n[tool.mypy]\n[tool.pytest.ini_options]" },
      "stop: ruff check {files}",
      "stop: ruff format {files}",
      "stop: mypy {files}",
      "push: pytest",
    ],
    [{ "pyproject.toml": '# ruff, some day\ndependencies = ["mypy-extensions"]' }],
    [{ "pytest.ini": "", "poetry.lock": "" }, "push: poetry run pytest"],
    [
      { "Cargo.toml": "", "crates/a/Cargo.toml": "" },
      "stop: cargo fmt",
      "stop: cargo check",
      "push: cargo test",
    ],
    [{ "go.mod": "" }, "stop: gofmt {files}", "stop: go vet ./...", "push: go test ./..."],
    [
      { ".pre-commit-config.yaml": "- id: ruff\n- id: ruff-format", "ruff.toml": "" },
      "stop: pre-commit run {files} >/dev/null 2>&1 || pre-commit run {files}",
    ],
    [{ "lefthook.yml": "" }, "stop: printf '%s\\0' {files} | lefthook run pre-commit"],
    [{ "package.json": {}, "lint-staged.config.js": "" }, "commit: lint-staged"],
  ];
  for (const [files, ...expected] of cases) assert.deepEqual(await commands(files), expected);
});

Deno.test("a lint-staged table becomes checks, in place of those for the same tools", async () => {
  const table = { "*.+(js|ts)": ["eslint --fix", "prettier --write"], "*.md": "prettier --write" };
  const checks = await detected({ "package.json": { "lint-staged": table }, ".prettierrc": "" });
  assert.deepEqual(checks.map(({ id, files, run }) => [id, files, run]), [
    ["eslint", "*.{js,ts}", "eslint --fix {files}"],
    ["prettier", "*.{js,ts}", "prettier --write {files}"],
    ["prettier-2", "*.md", "prettier --write {files}"],
  ]);
});

Deno.test("in a monorepo, a package gets what the root does not do for it", async () => {
  const checks = await detected({
    "package.json": { devDependencies: { prettier: "3", eslint: "9" } },
    "pnpm-lock.yaml": "",
    "apps/web/package.json": { scripts: { test: "vitest" }, devDependencies: { prettier: "3" } },
    "apps/web/eslint.config.js": "",
    "apps/web/tsconfig.json": "{}",
    "services/api/go.mod": "",
    "node_modules/x/package.json": { scripts: { test: "x" } },
    "tests/fixtures/go.mod": "",
  });
  assert.deepEqual(checks.map(({ id }) => id), [
    "prettier",
    "gofmt:services/api",
    "eslint",
    "eslint:apps/web",
    "go-vet:services/api",
    "tsc:apps/web",
    "test:apps/web",
    "go-test:services/api",
  ]);
  assert.equal(checks[2].files.at(-1), "!apps/web/**");
  assert.deepEqual(checks[6], {
    id: "test:apps/web",
    on: "push",
    files: "apps/web/**",
    run: "pnpm run test",
    cwd: "apps/web",
  });
});
