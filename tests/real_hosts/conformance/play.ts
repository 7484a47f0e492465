// Plays one session of probe hooks through real Claude Code or through the kit's loop, and reports
// what can be seen from outside.

import { headlessHost, runAgent } from "../../../lib/dispatch/mod.ts";
import { Repo } from "../../support/repo.ts";
import type { Step } from "../support/anthropic_model.ts";
import { runClaude } from "../support/claude.ts";

export interface Probe {
  event: string;
  /** What the script says, and its name in the list of hooks that fired. */
  token: string;
  script: string;
  matcher?: string;
  /** More keys for its settings entry. */
  handler?: object;
  /** Whether it answers each time, and not only the first. */
  always?: boolean;
  /** Whether only the terminal interface shows its text. */
  hidden?: boolean;
}

export interface Session {
  probes: Probe[];
  prompts?: string[];
  script?: Step[];
  agentScript?: Step[];
  maxTurns?: number;
  /** Makes the settings files, by name, from the probes' `hooks` block. */
  files?(hooks: object): Record<string, string | Uint8Array | object>;
}

interface Played {
  requests: { kind: string; text: string }[];
  shown: string[];
}

// Scripts are files because the host quotes command lines, which would give the tokens away.
function prepare(repo: Repo, { probes, files }: Session) {
  const hooks = {};
  probes.forEach(({ event, token, script, matcher, handler, always }, at) => {
    const once = always ? "" : `mkdir "${repo.base}/once-${at}" 2>/dev/null || exit 0`;
    const note = `note() { echo "${token}$*" >>"${repo.base}/fired"; }`;
    repo.write(`probes/${at}.sh`, [note, once, "note", script].join("\n"));
    const command = `sh "$CLAUDE_PROJECT_DIR/probes/${at}.sh"`;
    (hooks[event] ??= []).push({ matcher, hooks: [{ type: "command", command, ...handler }] });
  });
  const contents = files?.(hooks) ?? { ".claude/settings.json": { hooks } };
  for (const [name, content] of Object.entries(contents)) {
    const isText = typeof content === "string" || content instanceof Uint8Array;
    repo.write(name, isText ? content : JSON.stringify(content));
  }
  repo.write("../fired", "");
  for (const name of ["work", "deploy", "sudo"]) repo.addStandIn(name);
}

export async function observe(session: Session, play: typeof throughLoop) {
  using repo = await Repo.empty({ name: "my project" });
  prepare(repo, session);
  const { requests, shown } = await play(repo, session);
  const tokens = session.probes.map(({ token }) => token);
  const firstReader = (token: string) => {
    const at = requests.findIndex(({ text }) => text.includes(token));
    return at < 0 ? [] : [[token, `request ${at} (${requests[at].kind})`]];
  };
  return {
    requests: requests.map(({ kind }) => kind).join(" "),
    modelGot: Object.fromEntries(tokens.flatMap(firstReader)),
    shown: tokens.filter((token) => shown.some((text) => text.includes(token))),
    toolsRan: repo.ran(),
    fired: repo.read("../fired").split("\n").filter(Boolean),
  };
}

export async function throughClaude(repo: Repo, session: Session): Promise<Played> {
  const { prompts, script, agentScript, maxTurns } = session;
  const args = maxTurns ? ["--max-turns", String(maxTurns)] : [];
  const run = await runClaude(repo, { prompts, script, agentScript, args });
  const echoes = run.events.map((event) => event.message?.content)
    .filter((text) => typeof text === "string" && text.startsWith("<local-command-"));
  return {
    requests: run.requests.filter(({ kind }) => kind !== "side"),
    shown: [...run.shown, ...run.results.map(String), ...echoes, run.stderr],
  };
}

export async function throughLoop(repo: Repo, session: Session): Promise<Played> {
  const played: Played = { requests: [], shown: [] };
  const queues = { main: [...session.script ?? []], agent: [...session.agentScript ?? []] };
  const record = (kind: string, messages, extra = "") =>
    played.requests.push({ kind, text: messages.map(({ text }) => text).join("\n") + extra });
  const files = [`${repo.home}/.claude/settings.json`, ".claude/settings.json"];
  await runAgent({
    projectDir: repo.root,
    settingsFiles: [...files, ".claude/settings.local.json"],
    env: repo.env,
    maxTurns: session.maxTurns,
    host: { ...headlessHost(session.prompts ?? ["Hello"]), show: (it) => played.shown.push(it) },
    model: {
      reply(messages, { agentType }) {
        const kind = agentType ? "agent" : "main";
        record(kind, messages);
        const { text, tools = [], error, tokens = 0 } = queues[kind].shift() ?? { text: "Done." };
        if (error) throw Object.assign(new Error("Scripted failure"), { code: "server_error" });
        const calls = tools.map((tool) => ({ ...tool, id: crypto.randomUUID() }));
        return Promise.resolve({ text, calls, contextFull: tokens > 900_000 });
      },
      summarise(messages, instructions) {
        record("compact", messages, instructions);
        return Promise.resolve("Scripted summary.");
      },
    },
    async runTool({ name, input }) {
      if (name !== "Bash") return "Written.";
      const { code, stdout } = await repo.run(["bash", "-c", input.command]);
      if (code !== 0) throw new Error(`Exit code ${code}`);
      return stdout;
    },
  });
  return played;
}
