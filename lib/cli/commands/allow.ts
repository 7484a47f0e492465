import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { UsageError, UserError } from "../../base/system/errors.ts";
import { columns, print, printJson } from "../../base/system/terminal.ts";
import { describeDuration } from "../../base/text/duration.ts";
import { oneLine } from "../../base/text/plain.ts";
import { cliCommand } from "../../core/project/cli_command.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import { grant, GRANT_LIFE, rawGateConfig, recentStops } from "../../features/gate/mod.ts";
import { currentProject } from "../current_project.ts";

const MOST_LISTED = 20;

/** `cli.mjs allow`. */
export const allowCommand: Command = {
  name: "allow",
  summary: "Let one denied call through, once. Without a code, list the recent denies.",
  usage: "[<code>]",
  options: JSON_OPTION,
  run(args) {
    const [typed, extra] = args.words;
    if (extra !== undefined) throw new UsageError("Give one code at a time.");
    const project = currentProject();
    if (rawGateConfig(project).locked === true) {
      throw new UserError(
        `Allow once is off, because "gate.locked" is set in ${CONFIG_FILE}. ` +
          "Run the command yourself, or ask your team for an exemption.",
      );
    }
    if (typed === undefined) return list(project, args.flag("json"));
    // A code that was copied from a sentence may bring its punctuation along.
    const code = typed.toLowerCase().replace(/^\W+|\W+$/g, "");
    const stop = recentStops(project).find((stop) => stop.code === code);
    if (!stop) {
      throw new UserError(
        `No call of the last day has the code "${oneLine(typed, 40)}" in this project. ` +
          `List the codes with: ${cliCommand(project, Deno.cwd())} allow`,
      );
    }
    grant(project, stop);
    const { rule, subject, cwd } = stop;
    const until = new Date(Date.now() + GRANT_LIFE).toISOString();
    if (args.flag("json")) return printJson({ code, rule, subject, cwd, until });
    print(`Allowed once, within ${describeDuration(GRANT_LIFE)}, in ${cwd}:`);
    print(subject.replace(/^/gm, "  "));
    print("Tell the agent to make the same call again.");
  },
};

function list(project: Project, asJson: boolean): void {
  const stops = recentStops(project);
  if (asJson) {
    return printJson(stops.map(({ code, at, verdict, rule, subject, cwd, isGranted }) => (
      { code, at: new Date(at).toISOString(), verdict, rule, subject, cwd, allowed: isGranted }
    )));
  }
  if (stops.length === 0) return print("The gate has stopped no call in the last day.");
  const rows = stops.slice(0, MOST_LISTED).map((
    { code, at, verdict, rule, subject, isGranted },
  ) => [
    code,
    `${describeDuration(Date.now() - at)} ago`,
    isGranted ? "allowed" : verdict,
    oneLine(rule ?? "-"),
    oneLine(subject, 100),
  ]);
  for (const line of columns(rows)) print(line);
  print(`Let one through with: ${cliCommand(project, Deno.cwd())} allow <code>`);
}
