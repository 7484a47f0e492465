import { EVENT_NAMES } from "../../lib/core/protocol/events.ts";
import { headlessHost, runAgent } from "../../lib/dispatch/mod.ts";
import { assert, excludes, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { OUTPUTS, own, prints } from "./matrix.ts";
import { withHooks } from "./support.ts";

const call = (name: string, input = {}) => ({ calls: [{ id: "c1", name, input }] });
const RECORDERS = Object.fromEntries(
  [...EVENT_NAMES, "PostToolUseFailure"].map((event) => [event, ["cat >>fired"]]),
);

/** Runs a session in which every event has a hook that records its payload. */
async function session({ prompts = ["Hi"], replies = [], hooks = {}, host = {}, ...options } = {}) {
  using repo = await Repo.empty({ git: false });
  const [requests, ran, shown] = [[], [], []];
  const outcome = await runAgent({
    ...withHooks(repo, { ...RECORDERS, ...hooks }),
    host: { ...headlessHost(prompts), show: (text) => shown.push(text), ...host },
    model: {
      reply(messages) {
        requests.push(messages);
        const next = replies.shift() ?? { text: "Done." };
        return next instanceof Error ? Promise.reject(next) : Promise.resolve(next);
      },
      summarise: (_, instructions) => Promise.resolve(`Summary. ${instructions}`),
    },
    runTool: ({ input }) => ran.push(input),
    ...options,
  }).catch((error) => error);
  const fired = repo.read("fired").trim().split("\n").map((line) => JSON.parse(line));
  const events = fired.map(({ hook_event_name }) => hook_event_name).join(" ");
  return { outcome, fired, events, requests, ran, shown };
}

Deno.test("a prompt's context is in the user message, and a subagent gets none", async () => {
  const { requests } = await session({
    hooks: { UserPromptSubmit: ["echo Prices are in cents"] },
    replies: [call("Agent", { prompt: "Look" })],
  });
  assert.deepEqual(requests[0].map(({ role }) => role), ["user"]);
  assert.match(requests[0][0].text, /^Hi\n[^]*Prices are in cents/);
  assert.deepEqual(requests[1], [{ role: "user", text: "Look" }]);
});

Deno.test("a subagent fires its own events, and neither Stop nor UserPromptSubmit", async () => {
  const { events, fired } = await session({ replies: [call("Agent"), call("Bash")] });
  assert.equal(
    events,
    "SessionStart UserPromptSubmit PreToolUse SubagentStart PreToolUse PostToolUse SubagentStop " +
      "PostToolUse Stop SessionEnd",
  );
  assert.equal(fired.filter(({ agent_id }) => agent_id).length, 4);
});

Deno.test("a subagent whose model fails still stops, and the turn goes on", async () => {
  const { events } = await session({ replies: [call("Agent"), new Error("Down")] });
  includes(events, "SubagentStart SubagentStop PostToolUseFailure Stop SessionEnd");
});

Deno.test("a deny stops the call, and its reason is the tool's result", async () => {
  const { ran, requests, events } = await session({
    hooks: { PreToolUse: [OUTPUTS.block("Use pnpm")] },
    replies: [call("Bash")],
  });
  assert.deepEqual(ran, []);
  assert.equal(requests[1].at(-1).isError, true);
  includes(requests[1].at(-1).text, "Use pnpm");
  excludes(events, "PostToolUse");
});

Deno.test("an interactive host is asked, and Notification fires when it has control", async () => {
  const answers = [false, true];
  const answer = own("PreToolUse", { permissionDecision: "ask", updatedInput: { safe: true } });
  const { ran, fired } = await session({
    hooks: { PreToolUse: [prints(answer)] },
    replies: [call("Bash"), call("Bash")],
    host: { confirm: () => Promise.resolve(answers.shift()) },
  });
  assert.deepEqual(ran, [{ safe: true }]);
  assert.deepEqual(
    fired.flatMap(({ notification_type, reason }) => notification_type ?? reason ?? []),
    ["permission_prompt", "permission_prompt", "idle_prompt", "prompt_input_exit"],
  );
});

Deno.test("Stop fires at the turn limit, where it cannot keep the agent going", async () => {
  const { events, requests } = await session({
    hooks: { Stop: ["cat >>fired; exit 2"] },
    replies: [call("Bash"), call("Bash"), call("Bash")],
    maxTurns: 2,
  });
  assert.equal(requests.length, 2);
  includes(events, "PostToolUse Stop SessionEnd");
});

Deno.test("a model error fires StopFailure instead of Stop, and exits 1", async () => {
  const error = Object.assign(new Error("Slow down"), { code: "rate_limit" });
  const { events, fired, outcome } = await session({ replies: [error] });
  assert.equal(events, "SessionStart UserPromptSubmit StopFailure SessionEnd");
  assert.deepEqual([fired[2].error, fired[3].exit_code, outcome], ["rate_limit", 1, 1]);
});

Deno.test("compaction is wrapped in its events, and starts the context afresh", async () => {
  const { events, requests } = await session({
    hooks: {
      UserPromptSubmit: ["echo old context"],
      PreCompact: ["cat >>fired; echo Keep the paths"],
      SessionStart: ["cat >>fired; echo the handoff"],
    },
    replies: [{ ...call("Bash"), contextFull: true }],
  });
  includes(events, "PostToolUse PreCompact SessionStart PostCompact Stop");
  const text = requests[1].map(({ text }) => text).join("\n");
  for (const part of ["Summary. Keep the paths", "the handoff"]) includes(text, part);
  excludes(text, "old context");
});

Deno.test("SessionEnd has the exit code after a success, a throw and an interrupt", async () => {
  const bug = new Error("A bug in the host");
  const controller = new AbortController();
  const sessions = [
    await session(),
    await session({ host: { nextPrompt: () => Promise.reject(bug) } }),
    await session({
      replies: [call("Bash")],
      runTool: () => controller.abort(),
      signal: controller.signal,
    }),
  ];
  assert.deepEqual(sessions.map(({ outcome }) => outcome), [0, bug, 130]);
  assert.deepEqual(sessions.map(({ fired }) => fired.at(-1).exit_code), [0, 1, 130]);
});

Deno.test("broken hooks and unsupported settings are shown, and the agent goes on", async () => {
  const { outcome, ran, shown } = await session({
    hooks: { PreToolUse: ["exit 7", { type: "http", url: "http://127.0.0.1/" }] },
    replies: [call("Bash")],
  });
  assert.deepEqual([outcome, ran.length], [0, 1]);
  for (const part of ['type "http"', "Exit code 7", "Done."]) includes(shown.join("\n"), part);
});
