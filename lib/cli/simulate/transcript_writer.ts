import type { Step } from "../../dispatch/mod.ts";

type Json = Record<string, unknown>;

/** Writes a session down as Claude Code would, so that hooks which read transcripts find one. */
export class TranscriptWriter {
  readonly sessionId: string = crypto.randomUUID();
  readonly path: string;
  readonly #folder: string;
  #parentUuid: string | null = null;

  /** `claudeHome` stands in for `~/.claude`. As in the host, the first prompt creates the file. */
  constructor(claudeHome: string, readonly root: string, readonly branch?: string) {
    this.#folder = `${claudeHome}/projects/${root.replace(/[^A-Za-z0-9]/g, "-").slice(0, 200)}`;
    this.path = `${this.#folder}/${this.sessionId}.jsonl`;
  }

  add(step: Step, at: Date = new Date(Date.now())): void {
    if (step.agentId) return;
    for (const record of recordsOf(step)) {
      const uuid = crypto.randomUUID();
      const line = JSON.stringify({
        ...record,
        uuid,
        parentUuid: this.#parentUuid,
        isSidechain: false,
        sessionId: this.sessionId,
        cwd: this.root,
        gitBranch: this.branch,
        timestamp: at.toISOString(),
      });
      Deno.mkdirSync(this.#folder, { recursive: true });
      Deno.writeTextFileSync(this.path, `${line}\n`, { append: true });
      this.#parentUuid = uuid;
    }
  }
}

function user(content: unknown, more: Json): Json {
  return { type: "user", message: { role: "user", content }, ...more };
}

function assistant(block: Json, more: Json = {}): Json {
  return { type: "assistant", message: { role: "assistant", content: [block] }, ...more };
}

function recordsOf(step: Step): Json[] {
  switch (step.kind) {
    case "prompt":
      return [user(step.text, { promptSource: "typed" })];
    case "reply":
      return [
        ...step.text ? [assistant({ type: "text", text: step.text })] : [],
        ...step.calls.map((call) => assistant({ type: "tool_use", ...call })),
      ];
    case "result": {
      const { call, text, outcome } = step;
      const block = { type: "tool_result", tool_use_id: call.id, content: text };
      const toolDenialKind = outcome === "denied" ? "permission-rule" : undefined;
      return [user([{ ...block, is_error: outcome !== "ok" }], { toolDenialKind })];
    }
    case "summary":
      return [
        { type: "system", subtype: "compact_boundary" },
        user(step.text, { isCompactSummary: true }),
      ];
    case "error":
      return [assistant({ type: "text", text: step.text }, { isApiErrorMessage: true })];
    default:
      return [];
  }
}
