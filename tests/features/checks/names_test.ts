import { scriptOf } from "../../../lib/features/checks/command.ts";
import { execute } from "../../../lib/features/checks/execute.ts";
import { matching } from "../../../lib/features/checks/matching.ts";
import { assert } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Agent, QUIET, repoWith } from "./support.ts";

Deno.test("each file is one argument, whatever its name", async () => {
  const run = `printf '%s\\0' "{files}" >../names`;
  using repo = await repoWith([{ id: "names", files: "*.js", run }], { "before.js": "moved" });
  const names = [
    "a b.js",
    `it's "x".js`,
    "$(touch hit).js",
    "`touch hit`.js",
    "été 文.js",
    "two\nlines.js",
    "*.js",
  ];
  const files = Object.fromEntries([...names, "-rf.js", "@list.js"].map((name) => [name, ""]));
  assert.deepEqual(
    await new Agent(repo).turn({ ...files, "before.js": null, "after.js": "moved" }),
    QUIET,
  );
  assert.deepEqual(
    repo.read("../names").split("\0").slice(0, -1).sort(),
    [...names, "./-rf.js", "./@list.js", "after.js"].sort(),
  );
  assert.equal(repo.exists("hit"), false);
});

Deno.test("20,000 files run in batches, and a failure in any of them counts", async () => {
  using repo = await Repo.empty({ git: false });
  const names = Array.from({ length: 20_000 }, (_, at) => `${"folder/".repeat(20)}é-${at}.js`);
  const run = `printf '%s\\n' {files} | tee -a seen | grep é-7777 && exit 1; exit 0`;
  const verdict = await execute({ id: "x", run }, names, {
    cwd: repo.root,
    env: {},
    timeLeft: () => Infinity,
  });
  assert.deepEqual(verdict, { outcome: "failed", ending: "Exit code 1", output: names[7777] });
  assert.equal(repo.read("seen"), `${names.join("\n")}\n`);
});

Deno.test("{files} is refused where a name would become part of a longer text", () => {
  const cases = {
    "a {files}; b '{files}'": 'a "$@"; b "$@"',
    'test -z "$(gofmt -l {files})"': 'test -z "$(gofmt -l "$@")"',
    [`echo "it's" '"' \\" && a {files}`]: `echo "it's" '"' \\" && a "$@"`,
    "sh -c 'a \"$@\"' sh {files}": 'sh -c \'a "$@"\' sh "$@"',
    "echo ${files}": "echo ${files}",
    "sh -c 'a {files}'": undefined,
    'bash -c "a {files}"': undefined,
    [`sh -c 'a "{files}"'`]: undefined,
  };
  assert.deepEqual(
    Object.fromEntries(Object.keys(cases).map((run) => [run, scriptOf(run)])),
    cases,
  );
});

Deno.test("globs start at the project's root, and a bare one keeps to the check's folder", () => {
  const paths = [
    "a.ts",
    "web/b.ts",
    "web/gen/c.ts",
    "shared/d.ts",
    ".hooktalk/e.ts",
    ".claude/hooktalk.jsonc",
  ];
  assert.deepEqual(matching({}, paths), paths.slice(0, 4));
  assert.deepEqual(matching({ files: ["*.ts", "!gen/"], cwd: "./web/" }, paths), ["web/b.ts"]);
  assert.deepEqual(matching({ files: "shared/**", cwd: "web" }, paths), ["shared/d.ts"]);
  assert.deepEqual(matching({ files: "!web/**" }, paths), ["a.ts", "shared/d.ts"]);
});
