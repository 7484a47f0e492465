// Every tool call comes through here, so each group of rules is loaded only for a call that it
// can match, and the config is validated only once something has.

import { recordOf } from "../../base/text/json.ts";
import { savedBefore } from "../../core/changes/before_call.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { type Places, placesOf, type Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { Gate } from "../../core/protocol/patterns.ts";
import { type Effects, effectsOf, type Reach } from "../../shell/effects.ts";
import type { Run } from "../../shell/programs/run.ts";
import { GATE_LAYERING } from "./lock.ts";
import type { Call, Circumstances, Objection, Surroundings, Wrapper } from "./rules/finding.ts";
import { checkFiles } from "./rules/on_files.ts";
import { checkLeaks } from "./secrets/mod.ts";
import type { Offence } from "./team/offences.ts";

/** What the rules find in a call, before the config has its say. */
export interface Found {
  /** With those that an unknown program seems to start. */
  runs: Run[];
  wrappers: Wrapper[];
  objections: Objection[];
  offences: Offence[];
  /** Why some of the call could not be judged. */
  problem?: string;
}

/** What a call would do, and what the rules say to it. */
export interface Judgement extends Found {
  reaches: Reach[];
  /** Empty if the gate abstains. */
  gates: Gate[];
  /** The verdicts if the built-in rules had objected to these instead. */
  gatesFor(objections: Objection[]): Promise<Gate[]>;
}

const undecided = new WeakMap<HookEvent, Judgement>();

/** Finds what the rules object to. A denial stands at once, unless a snapshot may lift it. */
export async function findObjections(
  event: HookEvent<"PreToolUse">,
  project: Project,
): Promise<Gate[]> {
  const found = await judgeByConfig(event.tool, project, {
    hookFiles: event.hookFiles,
    attended: async () => (await import("./unattended.ts")).isWatched(event),
    sessionBegan: async () => (await import("./decide.ts")).sessionBegan(event, project),
  });
  const denial = found.gates.length > 0 &&
    await (await import("./decide.ts")).decideAtOnce(found, event, project);
  if (!denial) undecided.set(event, found);
  return denial || [];
}

/** Decides on the other findings, once the call's losses are saved. No message means to abstain. */
export function giveVerdict(
  event: HookEvent<"PreToolUse">,
  project: Project,
): Promise<Gate[]> | Gate[] {
  const found = undecided.get(event);
  if (!found || !found.gates.length && !savedBefore(event)?.unsaved?.length) return [];
  return import("./decide.ts").then((then) => then.decideOnceSaved(found, event, project));
}

/** The `gate` section as it stands in the config files. */
export function rawGateConfig(project: Project): Record<string, unknown> {
  return recordOf(readConfigFile(project, GATE_LAYERING).sections.gate);
}

/** Judges a call by the project's config, trust included. It uses no grant and saves nothing. */
export function judgeByConfig(
  call: Call,
  project: Project,
  more: Circumstances = {},
): Promise<Judgement> {
  return judge(call, rawGateConfig(project), placesOf(project), more);
}

/** Judges a call by a `gate` section, of which only the parts that matter are validated. */
export async function judge(
  call: Call,
  config: Record<string, unknown>,
  places: Places,
  more: Circumstances = {},
): Promise<Judgement> {
  const { rules: _, ...settings } = config;
  const effects = await effectsOf(call, places);
  const surroundings = { ...more, places, disk: effects.disk };
  const find = (call: Call, effects: Effects) => findIn(call, effects, config, surroundings);
  let found = await find(call, effects);
  if (found.wrappers.length > 0) {
    found = await (await import("./rules/wrapped.ts")).withWrapped(found, places, find);
  }
  if (found.objections.some(({ stake, isLocal }) => stake || isLocal)) {
    const { weigh } = await import("./trust/weigh.ts");
    found.objections = await weigh(found, call, effects, settings, surroundings);
  }
  const gatesFor = async (objections: Objection[]) =>
    objections.length > 0 || found.offences.length > 0 || found.problem
      ? (await import("./verdicts.ts"))
        .verdictsOn({ ...found, objections }, call, settings, surroundings)
      : [];
  return { ...found, reaches: effects.reaches, gates: await gatesFor(found.objections), gatesFor };
}

async function findIn(
  call: Call,
  effects: Effects,
  { rules, pathTools }: Record<string, unknown>,
  surroundings: Surroundings,
): Promise<Found> {
  const { runs } = effects;
  const onRuns = runs.length > 0 || call.command ? await import("./rules/on_runs.ts") : undefined;
  const ofRuns = await onRuns?.checkRuns(runs, pathTools, surroundings) ?? [];
  const ofFiles = await checkFiles(call, effects, surroundings);
  const hits = call.kind === "read" || call.kind === "edit"
    ? []
    : await (await import("./packs/mod.ts")).checkPacks(call, effects, surroundings.places);
  const ofPacks = hits.map(({ pack, text, ...rest }) => ({ ...rest, rule: pack, problem: text }));
  const { offences = [], problem = [...effects.problems][0] } =
    Array.isArray(rules) && rules.length > 0
      ? await (await import("./team/offences.ts")).findOffences(rules, call, effects, surroundings)
      : {};
  const objections: Objection[] = [
    ...ofRuns,
    ...ofFiles,
    ...ofPacks,
    ...await checkLeaks(call, effects, surroundings),
  ];
  if (onRuns?.mayLose(effects, surroundings)) {
    const { checkLosses } = await import("./losses/mod.ts");
    objections.push(...await checkLosses(effects, objections, surroundings));
  }
  const wrappers = onRuns?.possibleWrappers(runs, rules) ?? [];
  return { runs, wrappers, objections, offences, problem };
}
