import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { gemini } from "./support/gemini.ts";
import { runHost } from "./support/host.ts";
import {
  exportJournal,
  NOTE,
  RELAY,
  teamRepo,
  testElsewhere,
  testWholeSession,
  testWithoutDeno,
} from "./support/scenarios.ts";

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
