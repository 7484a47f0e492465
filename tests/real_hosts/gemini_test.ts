import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { writeSourceHook } from "../support/source_hook.ts";
import { gemini } from "./support/gemini.ts";
import { runHost } from "./support/host.ts";
import {
  ATTENDED,
  exportJournal,
  NOTE,
  RELAY,
  teamRepo,
  testElsewhere,
  testWholeSession,
  testWithoutDeno,
} from "./support/scenarios.ts";
import { runOnTerminal } from "./support/terminal.ts";

const SETTING = { host: gemini, providers: ["gemini"], push: "deny" } as const;

testWholeSession("Gemini CLI", SETTING);
testWithoutDeno("Gemini CLI", SETTING);
testElsewhere("Gemini CLI", SETTING);

Deno.test("Gemini CLI: dir_path counts, and a resumed session regains its notes after compression", async () => {
  using repo = await teamRepo(["gemini"]);
  const first = await runHost(gemini, repo, {
    prompt: "Start the deploy",
    script: [
      gemini.shell("echo edited > api.ts", "src/generated"),
      gemini.shell("seq 1 3000"),
      { text: "Started." },
    ],
  });
  // A headless run counts as unattended.
  excludes(first.seen[0], RELAY);
  includes(first.toolResults[0], "Edit the schema.");
  assert.equal(repo.exists("src/generated/api.ts"), false);

  const { seen } = await runHost(gemini, repo, {
    prompt: "Finish the parser",
    resume: true,
    script: [
      { ...gemini.shell("build one"), tokens: 900_000 },
      gemini.shell("build two"),
      gemini.shell("build three"),
    ],
  });
  includes(seen[1], "Scripted summary.");
  // The first copy is in the resumed prompt, which this short history keeps.
  assert.deepEqual(seen.map((request) => occurrences(request, NOTE)), [1, 1, 1, 2]);

  const journal = await exportJournal(repo);
  assert.equal(journal.length, 1);
  for (const text of ["Started.", "build three"]) assert.equal(occurrences(journal[0], text), 1);
});

Deno.test("Gemini CLI: a path that the host corrects is judged as the file that it reaches", async () => {
  using repo = await teamRepo(["gemini"]);
  for (const name of ["src/generated/api.ts", "docs/free.md", "server.pem"]) {
    repo.write(name, "old\n");
  }
  const replace = (file_path: string, old_string = "old") => ({
    tool: "replace",
    args: { file_path, instruction: "Change it", old_string, new_string: "new" },
  });
  const config = repo.read(".claude/hooktalk.jsonc");
  await runHost(gemini, repo, {
    script: [
      replace("hooktalk.jsonc", "Edit the schema."),
      replace("ated/api.ts"),
      gemini.write("@src/generated/api.ts", "new"),
      gemini.write("src/%67enerated/api.ts", "new"),
      gemini.read("@server.pem"),
      replace("free.md"),
    ],
  });
  const texts = [".claude/hooktalk.jsonc", "src/generated/api.ts", "docs/free.md"].map((name) =>
    repo.read(name)
  );
  assert.deepEqual(texts, [config, "old\n", "new\n"]);
  assert.equal((await repo.log("gate")).length, 5);
});

Deno.test("Gemini CLI: a run in GitHub Actions is unattended, unless the settings let the switch through", async () => {
  using repo = await teamRepo(["gemini"]);
  // Without context at the start, the prompt does not show that the run is headless.
  repo.configure({
    ...JSON.parse(repo.read(".claude/hooktalk.jsonc")),
    context: { budgetTokens: 0 },
  });
  const env = {
    ...ATTENDED,
    CI: "true",
    GITHUB_ACTIONS: "true",
    GITHUB_SHA: "0",
    GITHUB_ENV: repo.path("../env"),
  };
  const firstRequest = async () =>
    (await runHost(gemini, repo, { prompt: "Deploy it", env })).seen[0];
  const stripped = await firstRequest();
  for (const text of [RELAY, "<hook_context>"]) excludes(stripped, text);

  const settings = JSON.parse(repo.read(".gemini/settings.json"));
  settings.security = { environmentVariableRedaction: { allowed: ["HOOKTALK_ATTENDED"] } };
  repo.write(".gemini/settings.json", JSON.stringify(settings));
  includes(await firstRequest(), RELAY);
});

Deno.test("Gemini CLI: on a terminal, a turn that another tool's hook forces is not typed", async () => {
  using repo = await Repo.empty();
  const body = `event: "UserPromptSubmit", run: ({ prompt, typed }) =>
    Deno.writeTextFileSync("../prompts", prompt + ": " + typed + "\\n", { append: true })`;
  const commands = {
    BeforeAgent: `${writeSourceHook(repo, "typed", body)} --provider gemini`,
    AfterAgent: `echo '{"decision":"block","reason":"Go on"}'`,
  };
  const hooks = Object.entries(commands).map((
    [event, command],
  ) => [event, [{ hooks: [{ type: "command", command }] }]]);
  repo.write(".gemini/settings.json", JSON.stringify({ hooks: Object.fromEntries(hooks) }));
  await runOnTerminal(gemini, repo, "--prompt-interactive", 2);
  assert.deepEqual(repo.read("../prompts").split("\n").slice(0, 2), [
    "Hello: true",
    "Go on: false",
  ]);
});
