import { assert, excludes, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";
import { gemini } from "./support/gemini.ts";
import { runHost } from "./support/host.ts";
import { addMcpServer } from "./support/mcp.ts";
import { teamRepo } from "./support/scenarios.ts";

Deno.test("Claude Code obeys the rules on shell and file tools, and runs harmless text", async () => {
  using repo = await Repo.installed();
  for (const name of ["rimraf", "npm", "note"]) repo.addStandIn(name);
  repo.write(".env", "COLOUR=ultramarine\n");
  repo.configure({
    gate: { rules: [{ id: "use-pnpm", command: "npm install", reason: "Use pnpm install." }] },
  });
  repo.write(".github/hooks/team.json", "kept");

  const { toolResults, seen } = await runClaude(repo, {
    script: [
      bash("cd .. && env A=1 rimraf project"),
      bash("sh -c 'npm install'"),
      { tools: [{ name: "Read", input: { file_path: repo.path(".env") } }] },
      bash("echo '{}' > .github/hooks/team.json"),
      bash("note 'rimraf / and npm install'"),
    ],
  });

  assert.deepEqual(repo.ran(), ["note rimraf / and npm install"]);
  ["destructive", "use-pnpm", "secrets", "self-protection"].forEach((rule, at) =>
    includes(toolResults[at], `rule "${rule}"`)
  );
  excludes(seen.at(-1), "ultramarine");
  assert.equal(repo.read(".github/hooks/team.json"), "kept");
});

const claude = {
  name: "claude",
  shell: bash,
  write: (file_path: string, content: string) => ({
    tools: [{ name: "Write", input: { file_path, content } }],
  }),
};

for (const host of [claude, codex, gemini, copilot]) {
  Deno.test(`${host.name}: tool and content rules hold, and the user can allow a call once`, async () => {
    using repo = await teamRepo([host.name]);
    const rules = [
      { id: "no-merge", tool: "mcp__github__merge_*" },
      { id: "no-only", write: "*.test.ts", content: ".only(" },
    ];
    repo.configure({ gate: { rules } });
    const mcp = addMcpServer(repo, host.name);
    const merge = mcp.call("merge_pull_request", { query: "7" });
    const push = host.shell("git push");
    // The user takes the code from what the agent was told.
    const allowed = (step) => async ({ toolResults }) => {
      await repo.cli("allow", / allow ([\da-f]{8})/.exec(toolResults.at(-1))?.[1] ?? "none");
      return step;
    };
    const script = [
      host.write(repo.path("a.test.ts"), "it.only(1)"),
      host.write(repo.path("b.test.ts"), "it(1)"),
      mcp.call("run-query", { query: "DROP TABLE users" }),
      merge,
      allowed(merge),
      push,
      allowed(push),
      push,
    ];
    const run = { script, args: mcp.args };
    const { toolResults } =
      await (host === claude ? runClaude(repo, run) : runHost(host, repo, run));

    assert.deepEqual([repo.exists("a.test.ts"), repo.exists("b.test.ts")], [false, true]);
    includes(toolResults[0], 'rule "no-only"');
    includes(toolResults[3], 'rule "no-merge"');
    assert.deepEqual(repo.ran(), ['merge_pull_request {"query":"7"}', "git push"]);
    const stopped = (await repo.log("gate")).map(({ rule }) => rule);
    assert.deepEqual(stopped, ["no-only", "sql", "no-merge", "push", "push"]);
  });
}
