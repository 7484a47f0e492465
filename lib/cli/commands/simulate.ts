import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { UsageError } from "../../base/system/errors.ts";
import { print, printJson } from "../../base/system/terminal.ts";
import { interactiveHost } from "../../dispatch/mod.ts";
import { currentProject } from "../current_project.ts";
import { DEMO } from "../simulate/demo.ts";
import { checkExpectations } from "../simulate/expectations.ts";
import { play } from "../simulate/play.ts";
import { readScenario } from "../simulate/read_scenario.ts";
import { renderEntry, renderSummary } from "../simulate/render.ts";
import type { Entry } from "../simulate/timeline.ts";
import { personAt, typingHelp } from "../simulate/typed_steps.ts";

/** Plays a session through the repo's hooks. */
export const simulateCommand: Command = {
  name: "simulate",
  summary: "Play a scripted session through this repo's hooks, with no model and no real tools.",
  usage: "[scenario.json]",
  options: {
    interactive: { short: "i", help: "Take prompts from the terminal" },
    full: { help: "Show all that the model got, not only its start" },
    ...JSON_OPTION,
  },
  async run(args) {
    const [file, extra] = args.words;
    const [isInteractive, asJson] = [args.flag("interactive"), args.flag("json")];
    if (extra !== undefined) throw new UsageError("Name one scenario at a time.");
    if (isInteractive && (file !== undefined || asJson)) {
      throw new UsageError("The option -i goes with neither a scenario nor --json.");
    }
    const scenario = isInteractive ? { steps: [] } : file === undefined ? DEMO : readScenario(file);

    const terminal = isInteractive ? interactiveHost() : undefined;
    if (terminal) print(`${typingHelp()}\n`);
    const signal = interruption();
    const onEntry = (entry: Entry) =>
      renderEntry(entry, args.flag("full")).forEach((it) => print(it));
    const played = await play(currentProject(), scenario, {
      onEntry: asJson ? undefined : onEntry,
      person: terminal && personAt(terminal),
      signal,
    }).finally(() => terminal?.[Symbol.dispose]());
    if (signal.aborted) return 130;

    const expectations = checkExpectations(scenario, played.timeline);
    const passed = played.faults.length === 0 && expectations.every(({ met }) => met);
    const timeline = played.timeline.map(({ entry, step }) => ({ ...entry, line: step?.line }));
    if (asJson) printJson({ version: 1, passed, ...played, timeline, expectations });
    else print(renderSummary(played, expectations, file).join("\n"));
    return passed ? 0 : 1;
  },
};

// Hooks run in sessions of their own, where Ctrl-C does not reach them.
function interruption(): AbortSignal {
  const controller = new AbortController();
  const names: Deno.Signal[] = Deno.build.os === "windows" ? ["SIGINT"] : ["SIGINT", "SIGTERM"];
  for (const name of names) Deno.addSignalListener(name, () => controller.abort());
  return controller.signal;
}
