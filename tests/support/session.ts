// Plays Claude Code's part: fires a repo's installed entries with payloads captured from the host.

import { assert } from "./assert.ts";
import { fixture } from "./checkout.ts";
import type { Repo } from "./repo.ts";

const SAMPLES: Record<string, string> = {
  SessionStart: "SessionStart.startup",
  PreToolUse: "PreToolUse.Bash",
  PostToolUse: "PostToolUse.Edit",
  StopFailure: "StopFailure.server_error",
  PreCompact: "PreCompact.auto",
  PostCompact: "PostCompact.auto",
  Notification: "Notification.idle_prompt",
  SessionEnd: "SessionEnd.other",
};

/** The commands that a settings file runs for an event. */
export function commandsOf(repo: Repo, event: string, file = ".claude/settings.json"): string[] {
  const groups = JSON.parse(repo.read(file).replace(/^\ufeff/, "")).hooks?.[event] ?? [];
  return groups.flatMap((group) => group.hooks.map((handler) => handler.command));
}

export function transcriptFolder(repo: Repo, cwd = repo.root) {
  return `${repo.home}/.claude/projects/${cwd.replace(/[^A-Za-z0-9]/g, "-")}`;
}

/** Gives the repo an earlier session, from a transcript that the real host wrote. */
export function addEarlierSession(
  repo: Repo,
  id: string,
  sample = "headless-tasks-manual-compact",
) {
  const text = fixture(`transcripts/claude/${sample}.jsonl`).replaceAll(
    "/home/dev/project",
    repo.root,
  );
  const path = `${transcriptFolder(repo)}/${id}.jsonl`;
  repo.write(path, text);
  return path;
}

/** An answer, sorted by reader. */
export function readAnswer(stdout: string) {
  const answer = stdout.startsWith("{") ? JSON.parse(stdout) : {};
  const specific = answer.hookSpecificOutput ?? {};
  return {
    stdout,
    answer,
    verdict: specific.permissionDecision as string | undefined,
    reason: specific.permissionDecisionReason as string | undefined,
    context: (specific.additionalContext ?? "") as string,
    user: (answer.systemMessage ?? "") as string,
  };
}

export class Session {
  readonly transcript: string;
  /** The agent's working folder. */
  cwd: string;
  /** Added to the environment of every hook. */
  env: Record<string, string> = {};

  constructor(
    readonly repo: Repo,
    readonly id: string = crypto.randomUUID(),
    readonly root = repo.root,
  ) {
    this.cwd = root;
    this.transcript = `${transcriptFolder(repo, root)}/${id.replace(/\W/g, "-")}.jsonl`;
  }

  /** `sample` is an event, or the name of a captured payload such as "PreToolUse.Read". */
  payload(sample: string, fields: object = {}) {
    const captured = JSON.parse(fixture(`payloads/claude/${SAMPLES[sample] ?? sample}.json`));
    const own = { session_id: this.id, transcript_path: this.transcript, cwd: this.cwd };
    return { ...captured, ...own, ...fields };
  }

  /** Runs an entry, by default the event's first, on any input. It must exit 0 and keep stderr empty. */
  async feed(event: string, stdin: string | Uint8Array, command = commandsOf(this.repo, event)[0]) {
    const env = { CLAUDE_PROJECT_DIR: this.root, ...this.env };
    const { code, stdout, stderr } = await this.repo.sh(command, { cwd: this.cwd, env, stdin });
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return readAnswer(stdout);
  }

  fire(sample: string, fields: object = {}) {
    return this.feed(sample.split(".")[0], JSON.stringify(this.payload(sample, fields)));
  }

  start(source = "startup") {
    return this.fire("SessionStart", { source });
  }

  async prompt(prompt = "Hello") {
    const answer = await this.fire("UserPromptSubmit", { prompt });
    this.record({
      type: "user",
      promptSource: "typed",
      message: { role: "user", content: prompt },
    });
    return answer;
  }

  bash(command: string) {
    return this.fire("PreToolUse", { tool_input: { command } });
  }

  /** Adds a reply of the model to the transcript. */
  reply(text: string, usage = { input_tokens: 100 }) {
    const message = { role: "assistant", content: [{ type: "text", text }], usage };
    this.record({ type: "assistant", message });
  }

  stop(reply = "Done.") {
    this.reply(reply);
    return this.fire("Stop", { last_assistant_message: reply });
  }

  end() {
    return this.fire("SessionEnd");
  }

  /** Adds a record to the transcript. */
  record(record: object) {
    const common = { sessionId: this.id, cwd: this.cwd, timestamp: new Date().toISOString() };
    if (!this.repo.exists(this.transcript)) this.repo.write(this.transcript, "");
    const line = `${JSON.stringify({ ...common, ...record })}\n`;
    Deno.writeTextFileSync(this.transcript, line, { append: true });
  }
}
