import { listFolder } from "../../base/system/files.ts";
import { recordOf } from "../../base/text/json.ts";
import { parseJsonc } from "../../base/text/jsonc.ts";
import { readProjectFile } from "./project_file.ts";

const USUAL = ["build", "test", "check", "lint", "typecheck", "fmt", "format", "dev", "start"];
const SHOWN_PER_TOOL = 6;
const PACKAGE_MANAGERS = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
};
const PYTHON_RUNNERS = { "uv.lock": "uv run ", "poetry.lock": "poetry run " };
// Each group is one kind of project, and its first file that exists names the commands.
const FIXED: Record<string, string>[] = [
  { "Cargo.toml": "cargo build, cargo test" },
  { "go.mod": "go build ./..., go test ./..." },
  {
    "gradlew": "./gradlew build, ./gradlew test",
    "build.gradle": "gradle build",
    "build.gradle.kts": "gradle build",
  },
  { "mvnw": "./mvnw package, ./mvnw test", "pom.xml": "mvn package, mvn test" },
  { "mix.exs": "mix compile, mix test" },
  { "Package.swift": "swift build, swift test" },
  { "build.zig": "zig build, zig build test" },
  { "CMakeLists.txt": "cmake -B build, cmake --build build" },
  { ".rspec": "bundle exec rspec" },
];

/** How the project is built and tested, as its manifests say: one text for each tool. */
export function projectCommands(root: string): string[] {
  const names = listFolder(root).map(({ name }) => name);
  const read = (...files: string[]) =>
    files.filter((file) => names.includes(file)).map((file) => readProjectFile(root, file) ?? "");
  const pick = (table: Record<string, string>) =>
    Object.entries(table).find(([file]) => names.includes(file))?.[1];
  const keysOf = (text: string, key: string) =>
    Object.keys(recordOf(recordOf(parseJsonc(text))[key]));
  const targetsOf = (text: string, rule: RegExp) =>
    [...text.matchAll(rule)].map(([, name]) => name);
  const usesPytest = names.includes("pytest.ini") || names.includes("conftest.py") ||
    read("pyproject.toml", "setup.cfg", "requirements.txt").some((text) => text.includes("pytest"));
  return [
    ...read("package.json").map((text) => {
      const named = /"packageManager":\s*"(\w+)@/.exec(text)?.[1];
      return tasks(`${named ?? pick(PACKAGE_MANAGERS) ?? "npm"} run`, keysOf(text, "scripts"));
    }),
    ...read("deno.json", "deno.jsonc").map((text) => tasks("deno task", keysOf(text, "tasks"))),
    ...read("composer.json").map((text) => tasks("composer run", keysOf(text, "scripts"))),
    ...read("Makefile", "makefile", "GNUmakefile")
      .map((text) => tasks("make", targetsOf(text, /^([a-z][\w-]*) *:(?![:=])/gm))),
    ...read("justfile", "Justfile")
      .map((text) => tasks("just", targetsOf(text, /^@?([a-z][\w-]*)(?: [^:\n]*)?:(?!=)/gm))),
    ...FIXED.map((table) => pick(table) ?? ""),
    usesPytest ? `${pick(PYTHON_RUNNERS) ?? ""}pytest` : "",
  ].filter(Boolean);
}

function tasks(runner: string, names: string[]): string {
  const rank = (name: string) => USUAL.includes(name) ? USUAL.indexOf(name) : USUAL.length;
  return [...new Set(names)].sort((a, b) => rank(a) - rank(b)).slice(0, SHOWN_PER_TOOL)
    .map((name) => `${runner} ${name}`).join(", ");
}
