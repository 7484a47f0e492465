import { assert, excludes, includes, occurrences } from "../support/assert.ts";
import { boxesIn, boxTitles, configureReminders } from "../support/reminders.ts";
import { Repo } from "../support/repo.ts";
import { writeSourceHook } from "../support/source_hook.ts";
import { bash, type ModelRequest } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";

const env = { HOOKTALK_ATTENDED: "1" };
const FREEZE = {
  id: "freeze",
  title: "Freeze",
  text: "No deploys until Monday morning.",
  every: "1d",
};

Deno.test("each pattern reaches its reader in Claude Code, and nobody else", async () => {
  using repo = await Repo.installed();
  const speaking = {
    relay: { pattern: "relay" },
    directive: { pattern: "directive" },
    inject: { pattern: "inject" },
    relayIf: { pattern: "relayIf" },
    offTopic: { pattern: "relayIf", when: { promptMatches: ["never said"] } },
    suggest: { pattern: "suggest", command: "make fix" },
    info: { pattern: "escalate", level: "info" },
    warn: { pattern: "escalate", level: "warn" },
    critical: { pattern: "escalate", level: "critical" },
  };
  const custom = Object.entries(speaking)
    .map(([id, rest]) => ({ id, text: `<${id} text>`, when: { promptMatches: [id] }, ...rest }));
  configureReminders(repo, { custom });
  const silent =
    'event: "UserPromptSubmit", run() { Deno.writeTextFileSync("worked", ""); console.log("<silent text>"); return silent(); }';
  const hooks = [{ type: "command", command: writeSourceHook(repo, "silent", silent) }];
  repo.write(
    ".claude/settings.local.json",
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks }] } }),
  );
  repo.addStandIn("sudo");

  const run = await runClaude(repo, {
    prompts: Object.keys(speaking),
    script: [bash("sudo true")],
    env,
  });

  const readers = (id: string) => [
    occurrences(run.seen.at(-1), `<${id} text>`),
    occurrences(run.shown.join(), `<${id} text>`),
  ];
  // [times the model got it, times the user saw it], with a model that relays nothing.
  assert.deepEqual(
    Object.fromEntries([...Object.keys(speaking), "silent"].map((id) => [id, readers(id)])),
    {
      relay: [1, 1],
      directive: [1, 0],
      inject: [1, 0],
      relayIf: [1, 1],
      offTopic: [0, 0],
      suggest: [1, 0],
      info: [1, 0],
      warn: [0, 1],
      critical: [1, 1],
      silent: [0, 0],
    },
  );
  assert.ok(repo.exists("worked"));
  includes(run.toolResults[0], "sudo");
  assert.deepEqual(repo.ran(), []);
  assert.equal(run.seen.length, Object.keys(speaking).length + 1, "Stop must force no turn");
});

Deno.test("a model that relays early in a turn with tool calls is not doubled by the kit", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, { custom: [FREEZE] });
  const relays = ({ text }: ModelRequest) => ({
    ...bash("true"),
    text: `\`\`\`\n${boxesIn(text)[0]}\n\`\`\``,
  });
  const { shown, seen } = await runClaude(repo, {
    prompts: ["One", "Two"],
    script: [relays, bash("true")],
    env,
  });
  assert.deepEqual(shown, []);
  assert.equal(occurrences(seen.at(-1), "VERBATIM"), 1);
  assert.deepEqual((await repo.log("delivery")).map(({ by }) => by), ["agent"]);
});

Deno.test("an API error loses no relay, and an unattended run spends none", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, { custom: [FREEZE] });
  const scripted = await runClaude(repo);
  excludes(scripted.seen[0], "Freeze");
  assert.deepEqual([scripted.results, scripted.shown], [["Done."], []]);

  const failed = await runClaude(repo, { script: [{ error: 500 }], env });
  includes(failed.seen[0], "Freeze");
  assert.deepEqual(failed.shown, []);
  assert.deepEqual(boxTitles((await runClaude(repo, { env })).shown.join()), ["Freeze"]);
});

Deno.test("capacity and a stale lockfile are found from what the real host reports", async () => {
  using repo = await Repo.installed();
  configureReminders(repo, {});
  repo.write("package.json", '{"dependencies": {}}');
  repo.write("package-lock.json", "{}");
  const file_path = repo.path("package.json");
  const { seen, shown } = await runClaude(repo, {
    script: [
      { tools: [{ name: "Read", input: { file_path } }] },
      {
        tools: [{ name: "Edit", input: { file_path, old_string: "{}", new_string: '{"a": "1"}' } }],
      },
      { text: "Added.", tokens: 820_000 },
    ],
    env,
  });
  includes(seen.at(-1), "│   npm install");
  assert.deepEqual(boxTitles(shown.join()), ["Context Capacity"]);
  includes(shown.join(), "82% full");
});
