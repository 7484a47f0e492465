import { assert, excludes, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";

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
