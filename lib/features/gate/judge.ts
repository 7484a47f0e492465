import { recordOf } from "../../base/text/json.ts";
import { oneLine } from "../../base/text/plain.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { salvage } from "../../core/config/section.ts";
import { type Places, placesOf } from "../../core/project/places.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent, ToolCall } from "../../core/protocol/events.ts";
import { ask, type Gate } from "../../core/protocol/patterns.ts";
import { effectsOf, type Reach } from "../../shell/effects.ts";
import type { Run } from "../../shell/programs/run.ts";
import { shown } from "../../shell/value.ts";
import { type GateConfig, settingsSchema } from "./config.ts";
import { checkBuiltinRules } from "./rules/builtin.ts";
import { checkTeamRules } from "./rules/team.ts";

/** What a call would do, and what the rules say to it. */
export interface Judgement {
  runs: Run[];
  reaches: Reach[];
  /** Empty if the gate abstains. */
  gates: Gate[];
}

/** Judges a tool call against the rules. No message means that the gate abstains. */
export async function judgeToolCall(
  { tool }: HookEvent<"PreToolUse">,
  project: Project,
): Promise<Gate[]> {
  return (await judge(tool, rawGateConfig(project), placesOf(project))).gates;
}

/** The `gate` section as it stands in the file. */
export function rawGateConfig(project: Project): Record<string, unknown> {
  return recordOf(readConfigFile(project).sections.gate);
}

/** Judges a call by a `gate` section, of which only the parts that matter are validated. */
export async function judge(
  tool: Pick<ToolCall, "kind" | "command" | "cwd" | "paths">,
  { rules, ...settings }: Record<string, unknown>,
  places: Places,
): Promise<Judgement> {
  const { runs, reaches, problems, disk } = await effectsOf(tool, places);

  let config: GateConfig | undefined;
  const validated = (): GateConfig =>
    config ??= salvage({ name: "gate", schema: settingsSchema }, settings).value;
  const gates = [
    ...checkBuiltinRules(validated, { runs, reaches }, { places, disk }),
    ...checkTeamRules(Array.isArray(rules) ? rules : [], { runs, reaches, problems }, {
      places,
      disk,
    }),
  ];
  const [problem] = problems;
  if (problem) {
    const reason = `hooktalk could not check all of this command: ${oneLine(shown(problem))}. ` +
      "Correct it or split it up, or go on if the user agrees.";
    gates.push(ask(reason, { rule: "unjudged" }));
  }
  return { runs, reaches, gates };
}
