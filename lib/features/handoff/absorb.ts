import { shortenPath } from "../../base/system/paths.ts";
import { closingLine, excerpt, excerptLine } from "../../base/text/excerpt.ts";
import type { TranscriptEntry } from "../../core/protocol/transcript.ts";
import { covers, isQuestion } from "./commands.ts";
import type { Handoff } from "./handoff.ts";

type Entry<Kind> = Extract<TranscriptEntry, { kind: Kind }>;

const KEPT = { requests: 5, files: 60, failures: 6, todos: 40, subagents: 6, calls: 30 };
const LENGTH = { prompt: 800, reply: 1500, summary: 6000, result: 600, line: 300 };
// Shorter than this, a first prompt is a greeting or "go on", and a later one names the goal.
const LEAST_GOAL = 12;

/** Brings a handoff up to date with one more thing that happened. A repeat changes nothing. */
export function absorb(handoff: Handoff, entry: TranscriptEntry): void {
  switch (entry.kind) {
    case "place":
      if (entry.branch) handoff.branch = excerptLine(entry.branch, LENGTH.line);
      return;
    case "usage":
    case "compaction":
      return;
    case "prompt":
      absorbPrompt(handoff, excerpt(entry.text, LENGTH.prompt));
      break;
    case "reply":
      handoff.lastReply = excerpt(entry.text, LENGTH.reply);
      handoff.turn = "finished";
      break;
    case "call":
      absorbCall(handoff, entry);
      break;
    case "result":
      absorbResult(handoff, entry);
      break;
    case "todos":
      handoff.todos = entry.todos.filter(({ status }) => status !== "done").slice(0, KEPT.todos)
        .map(({ text, status }) => ({ text: excerptLine(text, LENGTH.line), status }));
      break;
    case "todo":
      absorbTodo(handoff, entry);
      break;
    case "subagent":
      absorbSubagent(handoff, entry);
      break;
    case "summary":
      handoff.summary = excerpt(summaryIn(entry.text), LENGTH.summary);
      break;
    case "interrupt":
      handoff.turn = "interrupted";
      break;
    case "error":
      handoff.turn = "failed";
      handoff.error = excerptLine(entry.text, LENGTH.line);
  }
  handoff.activeAt = Math.min(Date.parse(entry.at ?? "") || handoff.activeAt, Date.now());
}

// Puts an item last, in place of those that are the same, and drops the oldest beyond the limit.
function withLatest<T>(list: T[], item: T, limit: number, isSame = (other: T) => other === item) {
  return [...list.filter((other) => !isSame(other)), item].slice(-limit);
}

function absorbPrompt(handoff: Handoff, text: string): void {
  const { goal } = handoff;
  if (!goal || (goal.length < LEAST_GOAL && text.length >= LEAST_GOAL)) handoff.goal = text;
  handoff.requests = withLatest(handoff.requests, text, KEPT.requests);
  handoff.turn = "open";
  delete handoff.ended;
}

function absorbCall(handoff: Handoff, { id, tool }: Entry<"call">): void {
  const paths = tool.kind !== "edit" ? undefined : tool.paths.slice(0, KEPT.files)
    .map((path) => excerptLine(shortenPath(handoff.root, path), LENGTH.line));
  const command = tool.command && excerptLine(tool.command, LENGTH.line);
  const call = { id, command, paths };
  handoff.calls = withLatest(handoff.calls, call, KEPT.calls, (other) => other.id === id);
  handoff.turn = "open";
}

function absorbResult(handoff: Handoff, { id, outcome, text }: Entry<"result">): void {
  const { command, paths = [] } = handoff.calls.find((call) => call.id === id) ?? {};
  if (outcome === "ok") {
    for (const path of paths) handoff.files = withLatest(handoff.files, path, KEPT.files);
    if (command) handoff.failures = handoff.failures.filter((old) => !covers(command, old.command));
  } else if (outcome === "failed" && command && !isQuestion(command)) {
    const failure = { command, output: closingLine(text, LENGTH.line) };
    const isSame = (old: typeof failure) =>
      covers(command, old.command) && covers(old.command, command);
    handoff.failures = withLatest(handoff.failures, failure, KEPT.failures, isSame);
  }
}

function absorbTodo(handoff: Handoff, { id, text, status }: Entry<"todo">): void {
  const known = handoff.todos.find((todo) => todo.id === id);
  const todo = known ?? { id, text: "", status: "pending" };
  if (text) todo.text = excerptLine(text, LENGTH.line);
  if (status) todo.status = status;
  handoff.todos = [...handoff.todos, ...known ? [] : [todo]]
    .filter(({ text, status }) => text && status !== "done").slice(0, KEPT.todos);
}

function absorbSubagent(handoff: Handoff, entry: Entry<"subagent">): void {
  const isSame = ({ id }: { id: string }) => id === entry.id;
  const type = entry.type ? excerptLine(entry.type, 60) : handoff.subagents.find(isSame)?.type;
  const result = { id: entry.id, type, text: excerptLine(entry.text, LENGTH.result) };
  handoff.subagents = withLatest(handoff.subagents, result, KEPT.subagents, isSame);
}

// Summarisers think aloud before they write the summary itself.
function summaryIn(text: string): string {
  const start = text.indexOf("<summary>");
  const end = text.lastIndexOf("</summary>");
  return start >= 0 && end > start ? text.slice(start + "<summary>".length, end) : text;
}
