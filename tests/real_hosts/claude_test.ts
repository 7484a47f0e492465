import { DAY } from "../../lib/base/text/duration.ts";
import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { SYSTEM_PATH } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";

const ATTENDED = { HOOKTALK_ATTENDED: "1" };

Deno.test("Claude Code obeys deny, ask and abstain, in a folder with an awkward name", async () => {
  using repo = await Repo.empty({ name: `my repo,x 'é"` });
  assert.equal((await repo.install()).code, 0);
  for (const name of ["sudo", "ctx"]) repo.addStandIn(name);
  repo.addProgram(
    "git",
    `[ "$1" = push ] && echo "git $*" >>"${repo.base}/ran" || exec ${SYSTEM_PATH}/git "$@"`,
  );
  Deno.copyFileSync(`${repo.bin}/ctx`, repo.path("ctx"));

  const commands = ["sudo true", "./ctx by-path", "git push origin main", "ctx from-path"];
  const { toolResults } = await runClaude(repo, { script: commands.map(bash) });

  assert.deepEqual(repo.ran(), ["ctx from-path"]);
  ["sudo", "path", "push"].forEach((rule, at) => includes(toolResults[at], `"${rule}"`));
  assert.deepEqual((await repo.log("gate")).map(({ verdict }) => verdict), ["deny", "deny", "ask"]);
});

Deno.test("the stand-ins do run when the hooks are switched off", async () => {
  using repo = await Repo.installed();
  repo.addStandIn("sudo");
  await runClaude(repo, { script: [bash("sudo true")], env: { HOOKTALK_DISABLE: "1" } });
  assert.deepEqual(repo.ran(), ["sudo true"]);
});

Deno.test("the journal reminder reaches the model once, and its command clears it", async () => {
  using repo = await Repo.installed();
  await runClaude(repo, {
    prompts: ["Explain the parser"],
    script: [{ text: "It reads tokens." }],
  });

  const { seen } = await runClaude(repo, { prompts: ["One", "Two"], env: ATTENDED });
  includes(seen[0], "VERBATIM");
  assert.equal(occurrences(seen[1], "1 session is not exported yet"), 1);

  const command = /^│ +(.*journal export --all)$/m.exec(seen[0])![1];
  assert.equal((await repo.sh(command)).code, 0);
  const journal = Object.values(repo.snapshot(".hooktalk/journal")).join("\n");
  for (const text of ["Explain the parser", "It reads tokens."]) includes(journal, text);
  repo.advanceClock(2 * DAY);
  excludes((await runClaude(repo, { env: ATTENDED })).seen[0], "Journal Reminder");
});

Deno.test("the team's notes reach the model and not the user", async () => {
  using repo = await Repo.installed();
  repo.write(".context/CONVENTIONS.md", "Prices are stored in cents.\n");
  const { seen, shown } = await runClaude(repo);
  assert.equal(occurrences(seen[0], "Prices are stored in cents."), 1);
  assert.deepEqual(shown, []);
});

Deno.test("the end of a session removes stale state and nothing else", async () => {
  using repo = await Repo.installed();
  const ages = { "state/old": 16, "state/recent": 14, "journal/old.md": 400 };
  for (const [name, days] of Object.entries(ages)) {
    repo.write(`.hooktalk/${name}`, "");
    repo.age(`.hooktalk/${name}`, days * DAY);
  }
  const { stderr, shown } = await runClaude(repo);
  const left = Object.keys(ages).filter((name) => repo.exists(`.hooktalk/${name}`));
  assert.deepEqual({ left, stderr, shown }, {
    left: ["state/recent", "journal/old.md"],
    stderr: "",
    shown: [],
  });
});

Deno.test("without Deno the session works, and the user is told once", async () => {
  using repo = await Repo.installed();
  repo.hideDeno();
  repo.addStandIn("build");
  const { code, results, shown } = await runClaude(repo, {
    prompts: ["One", "Two"],
    script: [bash("build")],
  });
  assert.deepEqual({ code, results, ran: repo.ran() }, {
    code: 0,
    results: ["Done.", "Done."],
    ran: ["build"],
  });
  assert.equal(shown.length, 1);
  includes(shown[0], "Install Deno");
});

Deno.test("a local install guards a session started in a subfolder, with Deno off PATH", async () => {
  using repo = await Repo.empty();
  await repo.install(["--local"]);
  repo.remove(`${repo.bin}/deno`);
  repo.addStandIn("sudo");
  repo.write("src/main.ts", "");
  const { toolResults } = await runClaude(repo, { cwd: "src", script: [bash("sudo true")] });
  assert.deepEqual(repo.ran(), []);
  includes(toolResults[0], '"sudo"');
});
