import { createHash } from "node:crypto";
import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { messageOf, UsageError } from "../../base/system/errors.ts";
import { modifiedAt, statOf } from "../../base/system/files.ts";
import { readJsonLines } from "../../base/system/json_lines.ts";
import { isWithin, resolvePath } from "../../base/system/paths.ts";
import { columns, print, printError, printJson, showProgress } from "../../base/system/terminal.ts";
import { parseDuration } from "../../base/text/duration.ts";
import { excerpt } from "../../base/text/mask_secrets.ts";
import { count, oneLine } from "../../base/text/plain.ts";
import { rememberGitAnswers } from "../../core/project/git.ts";
import { checkoutsOf, type Project } from "../../core/project/project.ts";
import type { Gate } from "../../core/protocol/patterns.ts";
import type { TranscriptFile } from "../../core/protocol/transcript.ts";
import type { Call } from "../../features/gate/mod.ts";
import { liveCall } from "../../hosts/common/tool_call.ts";
import { formatOf, listTranscripts, readTranscript } from "../../hosts/transcripts/mod.ts";
import { currentProject } from "../current_project.ts";
import { configLine, freeingOf, verdictsUnder } from "../gate/freeing.ts";

const SHOWN_PER_RULE = 5;

/** One call that would be stopped, however often it was made. */
interface Stopped {
  call: string;
  rule: string;
  verdict: "deny" | "ask";
  count: number;
  /** As the gate is given it. */
  tool: Call;
}

interface Replay {
  calls: number;
  transcripts: number;
  stopped: Stopped[];
  damaged: { path: string; problem: string }[];
}

/** `cli.mjs replay`. */
export const replayCommand: Command = {
  name: "replay",
  summary: "Judge the calls of this repo's past sessions by today's config. Nothing is run.",
  options: {
    since: { value: "duration", help: "Only calls this recent, such as 30d" },
    ...JSON_OPTION,
  },
  async run(args) {
    const age = parseDuration(args.value("since") ?? "0");
    if (age === undefined) {
      throw new UsageError('Give --since a duration with a unit, such as "30d".');
    }
    const project = currentProject();
    rememberGitAnswers();
    const found = await replay(project, args.flag("since") ? Date.now() - age : 0);
    if (!args.flag("json")) return await printReplay(found, project);
    printJson({ ...found, stopped: found.stopped.map(({ tool: _, ...stop }) => stop) });
  },
};

async function replay(project: Project, since: number): Promise<Replay> {
  const files = listTranscripts(project).filter(({ path }) => (modifiedAt(path) ?? 0) >= since);
  const found: Replay = { calls: 0, transcripts: files.length, stopped: [], damaged: [] };
  // By a digest, since a call may hold a whole file.
  const verdicts = new Map<string, Gate | undefined>();
  const stops = new Map<string, Stopped>();
  const checkouts = checkoutsOf(project).sort((a, b) => b.length - a.length);
  for (const [at, file] of files.entries()) {
    try {
      const problem = damageOf(file);
      if (problem) found.damaged.push({ path: file.path, problem });
      for (const tool of callsIn(file, project, since)) {
        if (found.calls++ % 200 === 0) {
          showProgress(`Session ${at + 1} of ${files.length}, call ${found.calls}`);
        }
        const { name, command, cwd, paths, input } = tool;
        const key = createHash("sha1").update(JSON.stringify([name, cwd, command ?? input])).digest(
          "base64",
        );
        if (!verdicts.has(key)) {
          const root = checkouts.find((checkout) => isWithin(checkout, cwd)) ?? project.root;
          const gates = await verdictsUnder(projectAt(project, root), tool);
          verdicts.set(key, gates.find(({ verdict }) => verdict === "deny") ?? gates[0]);
        }
        const { verdict, rule = "" } = verdicts.get(key) ?? {};
        if (!verdict) continue;
        const call = excerpt(command ?? [name, ...paths].join(" "), 2000);
        const same = `${rule} ${verdict} ${call}`;
        stops.set(same, { call, rule, verdict, count: (stops.get(same)?.count ?? 0) + 1, tool });
      }
    } catch (error) {
      found.damaged.push({ path: file.path, problem: messageOf(error) });
    }
  }
  showProgress("");
  return { ...found, stopped: [...stops.values()].sort((a, b) => b.count - a.count) };
}

const worktrees = new Map<string, Project>();

// A call is judged from the checkout that it was made in.
function projectAt(project: Project, root: string): Project {
  if (root === project.root) return project;
  return worktrees.get(root) ?? worktrees.set(root, { ...project, root }).get(root)!;
}

async function printReplay(
  { calls, transcripts, stopped, damaged }: Replay,
  project: Project,
): Promise<void> {
  const total = (stops: Stopped[]) => stops.reduce((sum, { count }) => sum + count, 0);
  for (const { path, problem } of damaged) {
    printError(`Damaged, and skipped where it is: ${path}: ${problem}`);
  }
  if (transcripts === 0) return print("No host has a transcript of this repo from that time.");
  print(
    `The gate would stop ${total(stopped)} of ${count(calls, "call")} in ${
      count(transcripts, "session")
    }.`,
  );
  print("This goes by today's config and today's files, which may have been others then.");
  const groups = [...Map.groupBy(stopped, ({ rule }) => rule)].sort(([, a], [, b]) =>
    total(b) - total(a)
  );
  for (const [rule, stops] of groups) {
    print(`\n${oneLine(rule)}: ${count(total(stops), "call")}`);
    const rows = stops.slice(0, SHOWN_PER_RULE).map((
      { count, verdict, call },
    ) => [`  ${count}`, verdict, oneLine(call, 80)]);
    columns(rows).forEach((row) => print(row));
    if (stops.length > rows.length) {
      print(`  and ${stops.length - rows.length} more, which --json lists`);
    }
    const patterns = stops.filter(({ call, tool }) => call === tool.command).map(({ call }) =>
      call
    );
    const freeing = await freeingOf(project, rule, stops.map(({ tool }) => tool), patterns);
    const which = freeing?.isPartial ? "those that are safe" : "them";
    print(
      freeing
        ? `  To free ${which}: ${configLine({ gate: freeing.gate })}`
        : "  No setting frees them.",
    );
  }
}

/** The calls of one transcript since a time, each once. A host may write a call again as it grows. */
export function callsIn(file: TranscriptFile, project: Project, since: number): Call[] {
  const calls = new Map<string, Call>();
  let cwd = project.root;
  const parts = [readTranscript(file), formatOf(file.host)?.ofSubagents?.(file.path) ?? []];
  for (const entry of parts.values().flatMap((part) => part)) {
    if (entry.kind === "place" && entry.cwd) cwd = resolvePath(entry.cwd);
    if (entry.kind !== "call" || Date.parse(entry.at ?? "") < since) continue;
    const { tool } = entry;
    const paths = tool.paths.map((path) => resolvePath(cwd, path));
    calls.set(
      entry.id || String(calls.size),
      liveCall({ ...tool, cwd: resolvePath(cwd, tool.cwd), paths }, tool.name),
    );
  }
  return [...calls.values()];
}

/** What is wrong with a transcript, as a clause. Undefined if every line of it can be read. */
function damageOf({ path }: TranscriptFile): string | undefined {
  let broken = 0;
  const sound = readJsonLines(path, 0, () => broken++).reduce((lines) => lines + 1, 0);
  if (sound === 0 && statOf(path)?.size) return "none of it can be read";
  return broken > 0 ? `${count(broken, "line")} of it cannot be read` : undefined;
}
