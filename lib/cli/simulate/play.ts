import { within } from "../../base/process/within.ts";
import { withTempFolder } from "../../base/system/temp_folder.ts";
import { HOUR } from "../../base/text/duration.ts";
import { currentBranch } from "../../core/project/branch.ts";
import { DATA_FOLDER } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import { type DispatchResult, type HookRun, runAgent, type Step } from "../../dispatch/mod.ts";
import { projectSettingsFiles } from "../../dispatch/settings.ts";
import { scratchEnv, scratchHome } from "../../hosts/scratch_env.ts";
import { Actors, type Person } from "./actors.ts";
import { findFaults, type Findings } from "./faults.ts";
import type { Scenario } from "./scenario.ts";
import { type Entry, type HookEntry, hookEntryOf, impactOf, type Timeline } from "./timeline.ts";
import { TranscriptWriter } from "./transcript_writer.ts";

// A real model takes a while to answer, which gives async hooks time. This one waits instead.
const ASYNC_PATIENCE_MS = 10_000;

/** A session that has been played. */
export interface Played extends Findings {
  timeline: Timeline;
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
    const home = scratchHome(scratch);
    const newTranscript = () => new TranscriptWriter(home, root, currentBranch(root));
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
      env: scratchEnv(scratch),
      model: actors,
      runTool: (call) => actors.runTool(call),
      host: actors.host(),
      maxTurns: Infinity,
      signal: options.signal,
      onStep,
    });
    const trial = { ...project, dataFolder: `${scratch}/${DATA_FOLDER}` };
    return { timeline, ...findFaults(trial, settingsFiles, timeline) };
  });
}

function seed(transcript: TranscriptWriter): void {
  const at = new Date(Date.now() - 3 * HOUR);
  transcript.add({ kind: "prompt", text: "Set up the web server" }, at);
  transcript.add({ kind: "reply", text: "It listens on port 8080.", calls: [] }, at);
  Deno.utimeSync(transcript.path, at, at);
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
