// Runs the real Claude Code, headless, in a scratch repo against a scripted model.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { recordOf, tryParseJson } from "../../../lib/base/text/json.ts";
import type { Repo } from "../../support/repo.ts";
import { type Script, startAnthropicModel } from "./anthropic_model.ts";
import { hostClis } from "./clis.ts";

const RUN_TIMEOUT_MS = 120_000;
const ALLOWED_TOOLS = "Bash,Read,Edit,Write,Agent";

export interface ClaudeRun {
  /** Each is sent when the turn before it has ended. "/compact" and "/clear" work. */
  prompts?: string[];
  script?: Script;
  agentScript?: Script;
  args?: string[];
  env?: Record<string, string>;
  /** Where the host starts, relative to the repo. */
  cwd?: string;
  /** Ends the host with SIGKILL after the last turn, so that SessionEnd never fires. */
  kill?: boolean;
}

export function claudeEnv(repo: Repo, modelUrl: string) {
  return {
    ...repo.env,
    TMPDIR: repo.home,
    CLAUDE_CODE_TMPDIR: repo.home,
    ANTHROPIC_API_KEY: "dummy-key-for-the-scripted-model",
    ANTHROPIC_BASE_URL: modelUrl,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_MAX_RETRIES: "0",
  };
}

export async function runClaude(repo: Repo, options: ClaudeRun = {}) {
  await using model = startAnthropicModel(options.script, options.agentScript);
  const prompts = [...options.prompts ?? ["Hello"]];
  const host = spawn(`${await hostClis()}/claude`, [
    ...["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    ...["--include-hook-events", "--allowedTools", ALLOWED_TOOLS, ...options.args ?? []],
  ], {
    cwd: repo.path(options.cwd ?? "."),
    env: { ...claudeEnv(repo, model.url), ...options.env },
  });
  const closed = once(host, "close");
  const timer = setTimeout(() => host.kill("SIGKILL"), RUN_TIMEOUT_MS);
  let stderr = "";
  host.stderr.on("data", (data) => stderr += data);

  const sendNext = () => {
    const content = prompts.shift();
    const line = JSON.stringify({ type: "user", message: { role: "user", content } });
    if (content !== undefined) host.stdin.write(`${line}\n`);
    else if (options.kill) host.kill("SIGKILL");
    else host.stdin.end();
  };
  const events = [];
  sendNext();
  for await (const line of createInterface({ input: host.stdout })) {
    if (!line.startsWith("{")) continue;
    events.push(JSON.parse(line));
    if (events.at(-1).type === "result") sendNext();
  }
  const [code] = await closed;
  clearTimeout(timer);
  const results: string[] = events.filter(({ type }) => type === "result").map(({ result }) =>
    result
  );
  if (results.length === 0) {
    throw new Error(`Claude Code ended (${code}) before a turn did:\n${stderr}`);
  }

  const main = model.requests.filter(({ kind }) => kind === "main");
  return {
    code,
    stderr,
    events,
    requests: model.requests,
    /** The text of each request of the main agent. */
    seen: main.map(({ text }) => text),
    tools: main.at(-1)?.tools ?? [],
    toolResults: main.at(-1)?.toolResults ?? [],
    /** What `claude -p` prints for each turn. */
    results,
    shown: shownByHooks(events),
  };
}

/** What hooks showed the user. Headless, SessionStart's text is only in its hook's event. */
function shownByHooks(events): string[] {
  return events.flatMap((event) => {
    if (event.subtype === "informational") return [event.content];
    if (event.subtype !== "hook_response" || event.hook_event !== "SessionStart") return [];
    return recordOf(tryParseJson(event.stdout)).systemMessage ?? [];
  });
}
