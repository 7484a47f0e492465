// The tools that a file's presence, or a word in it, gives away.

import type { Folder, Proposal } from "./folder.ts";

const PYTHON_SETTINGS =
  /^(pyproject\.toml|setup\.cfg|tox\.ini|Pipfile|(dev-)?requirements.*\.txt)$/;
const PYTHON = ["*.{py,pyi}"];
const RUST = ["*.rs", "Cargo.toml"];
const GO = ["*.go", "go.mod"];

/** The configs of the programs that run a team's git hooks. */
export const HOOK_RUNNER_CONFIGS = /^(\.pre-commit-config\.yaml|\.?lefthook\.(ya?ml|toml|json))$/;

const holds = (name: RegExp) => (folder: Folder) => folder.has(name);
const python = (tool: string, own?: RegExp) => (folder: Folder) =>
  (own !== undefined && folder.has(own)) ||
  new RegExp(`^[^#\\n]*(?<![\\w-])${tool}(?![\\w-])`, "m").test(folder.text(PYTHON_SETTINGS));
const [ruff, black] = [python("ruff", /^\.?ruff\.toml$/), python("tool\\.black")];

const TOOLS: [isUsed: (folder: Folder) => boolean, ...Proposal[]][] = [
  [holds(/^\.pre-commit-config\.yaml$/), {
    id: "pre-commit",
    stage: "fix",
    // It fails whenever it has mended a file, so only a second run tells what is left.
    run: "pre-commit run --files {files} >/dev/null 2>&1 || pre-commit run --files {files}",
  }],
  [holds(/^\.?lefthook\.(ya?ml|toml|json)$/), {
    id: "lefthook",
    stage: "fix",
    run: "printf '%s\\0' {files} | lefthook run pre-commit --no-auto-install --files-from-stdin",
  }],
  [ruff, {
    id: "ruff",
    stage: "fix",
    files: PYTHON,
    run: "ruff check --fix --force-exclude {files}",
  }],
  [(folder) => ruff(folder) && !black(folder), {
    id: "ruff-format",
    stage: "format",
    files: PYTHON,
    run: "ruff format --force-exclude {files}",
  }],
  [black, { id: "black", stage: "format", files: PYTHON, run: "black {files}" }],
  [python("mypy", /^\.?mypy\.ini$/), {
    id: "mypy",
    stage: "types",
    files: PYTHON,
    run: "mypy {files}",
    isLocal: true,
  }],
  [python("pytest", /^(pytest\.ini|conftest\.py)$/), {
    id: "pytest",
    stage: "tests",
    on: "push",
    run: "pytest -q",
  }],
  [
    holds(/^Cargo\.toml$/),
    { id: "cargo-fmt", stage: "format", files: ["*.rs"], run: "cargo fmt --all" },
    {
      id: "cargo-check",
      stage: "types",
      files: RUST,
      run: "cargo check --workspace --all-targets -q",
    },
    { id: "cargo-test", stage: "tests", on: "push", files: RUST, run: "cargo test --workspace -q" },
  ],
  [
    holds(/^go\.mod$/),
    { id: "gofmt", stage: "format", files: ["*.go"], run: "gofmt -w {files}" },
    { id: "go-vet", stage: "lint", files: GO, run: "go vet ./...", isLocal: true },
    { id: "go-test", stage: "tests", on: "push", files: GO, run: "go test ./...", isLocal: true },
  ],
];

/** The checks of a folder's hook runners, and of its Python, Rust and Go. */
export function toolChecks(folder: Folder): Proposal[] {
  // Poetry keeps its environment outside the project, where PATH does not lead.
  const usesPoetry = folder.lineage.some((above) => above.has(/^poetry\.lock$/));
  return TOOLS.flatMap(([isUsed, ...proposals]) => isUsed(folder) ? proposals : []).map((one) =>
    usesPoetry && (one.files === PYTHON || one.id === "pytest")
      ? { ...one, run: `poetry run ${one.run}` }
      : one
  );
}
