import { readConfigFile } from "../../core/config/read.ts";
import { salvage } from "../../core/config/section.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent, ToolCall } from "../../core/protocol/events.ts";
import { ask, type Gate } from "../../core/protocol/patterns.ts";
import { recordOf } from "../../base/text/json.ts";
import { oneLine } from "../../base/text/plain.ts";
import { type GateConfig, settingsSchema } from "./config.ts";
import { Disk } from "../../shell/disk.ts";
import { type Places, placesOf } from "../../core/project/places.ts";
import { accessesOf } from "../../shell/programs/accesses.ts";
import type { Access, Run } from "../../shell/programs/run.ts";
import { checkBuiltinRules } from "./rules/builtin.ts";
import { checkTeamRules, type Reach } from "./rules/team.ts";
import { analyse } from "../../shell/analyse.ts";
import { choicesOf, shown } from "../../shell/value.ts";

const MOST_FILES = 10_000;

/** What a call would do, and what the rules say to it. */
export interface Judgement {
  runs: Run[];
  reaches: Reach[];
  /** Empty if the gate abstains. */
  gates: Gate[];
}

/** Judges a tool call against the rules. No message means that the gate abstains. */
export function judgeToolCall({ tool }: HookEvent<"PreToolUse">, project: Project): Gate[] {
  return judge(tool, rawGateConfig(project), placesOf(project)).gates;
}

/** The `gate` section as it stands in the file. */
export function rawGateConfig(project: Project): Record<string, unknown> {
  return recordOf(readConfigFile(project).sections.gate);
}

/** Judges a call by a `gate` section, of which only the parts that matter are validated. */
export function judge(
  tool: Pick<ToolCall, "kind" | "command" | "cwd" | "paths">,
  { rules, ...settings }: Record<string, unknown>,
  places: Places,
): Judgement {
  const disk = new Disk();
  const { runs, redirections, problems } = tool.command === undefined
    ? { runs: [], redirections: [], problems: new Set<string>() }
    : analyse(tool.command, tool.cwd, places);
  const kind = tool.kind === "read" ? "read" : "write";
  // A search tool's path may end in a filter.
  const paths = kind === "read"
    ? tool.paths.flatMap((path) => [...new Set([path, ...choicesOf(path)])])
    : tool.paths;
  const accesses: Access[] = [
    ...paths.map((path): Access => ({ kind, path, words: [] })),
    ...redirections,
    ...runs.flatMap((run) => accessesOf(run, disk)),
  ];
  if (accesses.length > MOST_FILES) problems.add(`it names more than ${MOST_FILES} files`);
  const reaches = accesses.slice(0, MOST_FILES).map((access) => reachOf(access, disk));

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

// A path also reaches the files that it matches as a glob, and those that it links to.
function reachOf(access: Access, disk: Disk): Reach {
  const matches = disk.matches(access.path);
  const named = access.kind === "read" && matches.length > 0 ? matches : [access.path, ...matches];
  return { ...access, paths: [...new Set(named.flatMap((path) => [path, disk.real(path)]))] };
}
