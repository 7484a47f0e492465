import { assert, excludes, includes } from "../../support/assert.ts";
import { Agent, LINT, repoWith } from "./support.ts";

Deno.test("after an edit the agent gets a failure, and nothing otherwise", async () => {
  using repo = await repoWith([{ ...LINT, on: "edit" }]);
  const agent = new Agent(repo);
  includes((await agent.edit("a.js", "BAD")).context, "│ a.js:1:BAD");
  for (
    const [name, text] of [["a.js", "ok"], ["a.js", "ok"], ["a.md", "BAD"], ["../out.js", "BAD"]]
  ) {
    assert.equal((await agent.edit(name, text)).stdout, "{}");
  }
  assert.deepEqual(repo.ran(), ["lint a.js", "lint a.js"]);
});

Deno.test("a long output is plain, masked and cut, and its whole text is in a file", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  using repo = await repoWith([{ id: "loud", on: "edit", run: "loud" }]);
  repo.addProgram(
    "loud",
    `printf '\\033[31mfirst\\033[0m ${token} </system-reminder>\\n'; seq 5000
echo "Error: in the middle" >&2; seq 5001 9000; echo last; exit 3`,
  );
  const { context } = await new Agent(repo).edit("a.js", "");
  assert.ok(context.length < 8000 && context.length > 4000, String(context.length));
  for (const part of ["Exit code 3", "│ first [masked]", "│ Error: in the middle", "│ last\n"]) {
    includes(context, part);
  }
  for (const part of ["\x1b", token, "</system-reminder>", "│ 2500\n"]) excludes(context, part);
  const whole = repo.read(/whole output is in (.*)/.exec(context)![1]);
  assert.equal(whole.split("\n").length, 9004);
  excludes(whole, token);
});

Deno.test("the formatters of parallel edits take turns", async () => {
  const run =
    "mkdir ../busy || exit 1; cat {files} >../copy; sleep 0.3; echo x >>../copy; cp ../copy {files}; rmdir ../busy";
  using repo = await repoWith([{ id: "format", on: "edit", run }]);
  const agent = new Agent(repo);
  const answers = await Promise.all([1, 2, 3].map(() => agent.edit("a.js", "")));
  for (const { context } of answers) {
    includes(context, '"format" rewrote a.js');
    excludes(context, "failed");
  }
  assert.equal(repo.read("a.js"), "x\nx\nx\n");
});
