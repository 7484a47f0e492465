import { type DispatchResult, type HookRun, runAgent, type Step } from "../dispatch/mod.ts";
import { loadSettings, projectSettingsFiles } from "../dispatch/settings.ts";
import { within } from "../dispatch/within.ts";
import { currentBranch } from "../project/branch.ts";
import { DATA_FOLDER } from "../project/layout.ts";
import { readLog } from "../project/log.ts";
import type { Project } from "../project/project.ts";
import { envFlag } from "../system/env.ts";
import { withTempFolder } from "../system/temp_folder.ts";
import { Actors, type Person } from "./actors.ts";
import type { Scenario } from "./scenario.ts";
import { type Entry, type HookEntry, hookEntryOf, impactOf, type Timeline } from "./timeline.ts";
import { TranscriptWriter } from "./transcript_writer.ts";

// A real model takes a while to answer, which gives async hooks time. This one waits instead.
const ASYNC_PATIENCE_MS = 10_000;

/** A session that has been played. */
export interface Played {
  timeline: Timeline;
  /** What is broken: settings that the host would not use, and hooks that failed. */
  faults: string[];
  /** What the real host would run and a simulation does not. */
  notes: string[];
}

/** How a session is watched and steered. */
export interface PlayOptions {
  onEntry?(entry: Entry): void;
  person?: Person;
  signal?: AbortSignal;
}

/** Plays a scenario against a project's settings. The kit's data goes to a temporary folder. */
export function play(project: Project, scenario: Scenario, options: PlayOptions): Promise<Played> {
  const root = project.kitRoot;
  return withTempFolder(async (scratch) => {
    const timeline: Timeline = [];
    const record = (entry: Entry) => {
      timeline.push({ entry, step: actors.current });
      options.onEntry?.(entry);
    };
    const actors: Actors = new Actors(scenario, root, record, options.person);
    const claudeHome = `${scratch}/claude`;
    const newTranscript = () => new TranscriptWriter(claudeHome, root, currentBranch(root));
    for (let left = scenario.earlierSessions ?? 0; left > 0; left--) seed(newTranscript());
    const transcript = newTranscript();

    const onStep = async (step: Step) => {
      transcript.add(step);
      if (step.kind === "result" && step.call.name === "Agent") actors.leaveSubagent();
      if (step.kind === "error") record({ kind: "error", text: step.text });
      if (step.kind === "hooks") record(await eventEntry(step.event, step.result, step.agentId));
    };
    const settingsFiles = projectSettingsFiles(root);
    await runAgent({
      projectDir: root,
      settingsFiles,
      sessionId: transcript.sessionId,
      transcriptPath: transcript.path,
      env: { HOOKTALK_SCRATCH: scratch, CLAUDE_CONFIG_DIR: claudeHome },
      model: actors,
      runTool: (call) => actors.runTool(call),
      host: actors.host(),
      maxTurns: Infinity,
      signal: options.signal,
      onStep,
    });

    const { problems, env } = loadSettings(settingsFiles, root);
    const messages = (wanted: boolean) =>
      problems.filter(({ fatal }) => fatal === wanted).map(({ message }) => message);
    const isOff = envFlag("HOOKTALK_DISABLE") || ["1", "true"].includes(env.HOOKTALK_DISABLE);
    const faults = [
      ...messages(true),
      ...isOff ? ["The kit's hooks are off while HOOKTALK_DISABLE is set. Unset it."] : [],
      ...failuresIn(timeline),
      ...loggedErrors({ ...project, dataFolder: `${scratch}/${DATA_FOLDER}` }),
    ];
    return { timeline, faults: [...new Set(faults)], notes: messages(false) };
  });
}

function seed(transcript: TranscriptWriter): void {
  transcript.add({ kind: "prompt", text: "What does this project do?" });
  transcript.add({ kind: "reply", text: "The README explains it.", calls: [] });
}

async function eventEntry(event: string, result: DispatchResult, agentId?: string): Promise<Entry> {
  const hooks = await Promise.all(result.runs.map(settled));
  return { kind: "event", event, inSubagent: !!agentId || undefined, hooks, ...impactOf(result) };
}

async function settled(run: HookRun): Promise<HookEntry> {
  if (!run.background) return hookEntryOf(run);
  const ended = await within(run.background, ASYNC_PATIENCE_MS);
  return { ...hookEntryOf(ended ?? { ...run, milliseconds: ASYNC_PATIENCE_MS }), async: true };
}

function failuresIn(timeline: Timeline): string[] {
  const hooks = timeline.flatMap(({ entry }) =>
    entry.kind === "event" ? entry.hooks.map((hook) => ({ ...hook, event: entry.event })) : []
  );
  if (hooks.length === 0) return ["No hook ran. Check the settings with: cli.mjs doctor"];
  return hooks.filter(({ failure }) => failure)
    .map(({ event, name, failure }) => `The ${event} hook "${name}" failed. ${failure}`);
}

// The kit's own entries exit 0 whatever happens, so their errors are only in the log.
function loggedErrors(project: Project): string[] {
  return readLog(project).flatMap((record) =>
    record.kind === "error" ? [`Error in ${record.source}: ${record.message}`] : []
  );
}
