// What `new` writes: for each event, a small hook that does something, and a test of it.

import type { EventName } from "../../core/protocol/events.ts";
import { LIB_FILE } from "../../install/build/library.ts";

const LIB = `../hooktalk/${LIB_FILE}`;

/** An example that says something, for the event `hit` and not for `miss`. */
interface Speaker {
  tools?: string;
  takes: string;
  /** A statement that picks, for `when`, from the `commands` that the call would run. */
  picks?: string;
  when: string;
  pattern: string;
  says: string;
  /** The `pattern` field of its message, if that is not the builder's name. */
  yields?: string;
  hit: string;
  miss: string;
}

/** An example for an event that reaches no reader. It keeps a field of the event in a file. */
interface Recorder {
  keeps: string;
  value: string;
}

const EXAMPLES: Record<EventName, Speaker | Recorder> = {
  SessionStart: {
    takes: "source",
    when: 'source === "resume"',
    pattern: "inject",
    says: '"Files may have changed since this session last ran."',
    hit: 'source: "resume"',
    miss: 'source: "startup"',
  },
  UserPromptSubmit: {
    takes: "prompt",
    when: 'prompt.includes("deploy")',
    pattern: "relay",
    says: '"Deploy", "Run the tests before you deploy."',
    hit: 'prompt: "Please deploy it"',
    miss: 'prompt: "Fix the typo"',
  },
  PreToolUse: {
    tools: "shell",
    takes: "tool",
    picks: 'const npm = commands.filter(({ program }) => program === "npm");',
    when: 'npm.some(({ args }) => args.includes("publish"))',
    pattern: "deny",
    says: '"Releases are made by CI. Push a tag instead."',
    yields: "gate",
    hit: 'tool: { command: "cd web && npm publish" }',
    miss: 'tool: { command: "echo npm publish" }',
  },
  PostToolUse: {
    tools: "edit",
    takes: "tool",
    when: 'tool.paths.some((path) => path.endsWith(".sql"))',
    pattern: "directive",
    says: '"Schema", "Check whether this needs a migration."',
    hit: 'tool: { paths: ["schema.sql"] }',
    miss: 'tool: { paths: ["README.md"] }',
  },
  Stop: {
    takes: "lastReply",
    when: 'lastReply?.includes("TODO")',
    pattern: "escalate",
    says: '"warn", "Unfinished", "The reply mentions a TODO."',
    hit: 'lastReply: "One TODO is left."',
    miss: 'lastReply: "Done."',
  },
  SubagentStart: {
    takes: "agent",
    when: 'agent?.type === "Explore"',
    pattern: "inject",
    says: '"Leave generated files out of your search."',
    hit: 'agent: { id: "1", type: "Explore" }',
    miss: 'agent: { id: "1", type: "Plan" }',
  },
  PreCompact: {
    takes: "trigger",
    when: 'trigger === "auto"',
    pattern: "guideSummary",
    says: '"Keep the names of the failing tests."',
    hit: 'trigger: "auto"',
    miss: 'trigger: "manual"',
  },
  StopFailure: { keeps: "error", value: "rate_limit" },
  SubagentStop: { keeps: "lastReply", value: "Found it." },
  PostCompact: { keeps: "summary", value: "The parser is done." },
  Notification: { keeps: "message", value: "The agent is waiting." },
  SessionEnd: { keeps: "reason", value: "clear" },
};

/** The text of a new hook and of its test. `name` has been validated. */
export function templatesFor(event: EventName, name: string): { hook: string; test: string } {
  const example = EXAMPLES[event];
  const { builders, fields, test } = "keeps" in example
    ? recorder(example, name)
    : speaker(example);
  return {
    hook: `\
import { ${[...builders, "defineHook", "runHook"].sort().join(", ")} } from "${LIB}";

const hook = defineHook({
  event: "${event}",
${fields}
});

export default hook;
if (import.meta.main) await runHook(hook);
`,
    test: `\
import assert from "node:assert/strict";
import { testHook } from "${LIB}";
import hook from "./${name}.ts";

${test}
`,
  };
}

interface Parts {
  builders: string[];
  fields: string;
  test: string;
}

function speaker(
  { tools, takes, picks, when, pattern, says, yields, hit, miss }: Speaker,
): Parts {
  const start = picks
    ? `async run({ ${takes} }) {\n    const { commands } = await analyseCall(tool);\n    ${picks}`
    : `run({ ${takes} }) {`;
  return {
    builders: picks ? [pattern, "analyseCall"] : [pattern],
    fields: `${tools ? `  tools: ["${tools}"],\n` : ""}\
  ${start}
    if (${when}) {
      return ${pattern}(${says});
    }
  },`,
    test: `\
Deno.test("it speaks when its condition holds", async () => {
  const event = { ${hit} };
  const messages = await testHook(hook, event);
  assert.deepEqual(messages.map(({ pattern }) => pattern), ["${yields ?? pattern}"]);
});

Deno.test("it says nothing otherwise", async () => {
  const event = { ${miss} };
  assert.deepEqual(await testHook(hook, event), []);
});`,
  };
}

function recorder({ keeps, value }: Recorder, name: string): Parts {
  const file = `\`\${dataFolder}/${name}.txt\``;
  return {
    builders: [],
    fields: `\
  // Nothing said at this event reaches a reader, so the hook works silently.
  run({ ${keeps} = "" }, { dataFolder }) {
    Deno.writeTextFileSync(${file}, ${keeps});
  },`,
    test: `\
Deno.test("it keeps the latest ${keeps}", async () => {
  const dataFolder = Deno.makeTempDirSync();
  await testHook(hook, { ${keeps}: "${value}" }, { dataFolder });
  const kept = Deno.readTextFileSync(${file});
  Deno.removeSync(dataFolder, { recursive: true });
  assert.equal(kept, "${value}");
});`,
  };
}
