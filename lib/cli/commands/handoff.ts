import { type Command, JSON_OPTION } from "../../base/system/command.ts";
import { columns, print, printJson } from "../../base/system/terminal.ts";
import { describeDuration } from "../../base/text/duration.ts";
import { oneLine } from "../../base/text/plain.ts";
import {
  bestOf,
  catchUpHandoffs,
  type Handoff,
  handoffPath,
  listHandoffs,
  renderHandoff,
} from "../../features/handoff/mod.ts";
import { currentProject } from "../current_project.ts";
import { actionOf, findById, shortIds } from "../session_ids.ts";

const NONE = "No session has left a handoff yet.";

/** `cli.mjs handoff`. */
export const handoffCommand: Command = {
  name: "handoff",
  summary: "Show the handoff that a new session would get, or list them all.",
  usage: "[list | show [<id>]]",
  options: JSON_OPTION,
  run(args) {
    const words = args.words.length > 0 ? args.words : ["show"];
    const [action, [id]] = actionOf(words, { list: 0, show: 1 });
    const project = currentProject();
    catchUpHandoffs(project);
    const all = listHandoffs(project);
    const reported = ({ bookmark: _, calls: __, activeAt, ...handoff }: Handoff) => ({
      ...handoff,
      activeAt: new Date(activeAt).toISOString(),
      path: handoffPath(project, handoff.sessionId),
    });
    if (action === "list") {
      return args.flag("json") ? printJson(all.map(reported)) : print(tableOf(all) || NONE);
    }
    const handoff = id
      ? findById(all, (one) => one.sessionId, id, "handoff")
      : bestOf(project, all);
    if (args.flag("json")) printJson(handoff ? reported(handoff) : null);
    else print(handoff ? renderHandoff(handoff).trimEnd() : NONE);
  },
};

function tableOf(handoffs: Handoff[]): string {
  const short = shortIds(handoffs.map(({ sessionId }) => sessionId));
  const rows = handoffs.map(({ sessionId, activeAt, branch = "-", goal = "-" }) =>
    [short(sessionId), `${describeDuration(Date.now() - activeAt)} ago`, branch, goal]
      .map((cell) => oneLine(cell, 80))
  );
  return columns(rows).join("\n");
}
