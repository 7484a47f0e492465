import { exportSession } from "../../journal/export.ts";
import { dataPath } from "../../project/data.ts";
import type { Command } from "../../system/command.ts";
import { UsageError } from "../../system/errors.ts";
import { modifiedAt } from "../../system/files.ts";
import { print } from "../../system/terminal.ts";
import { count } from "../../text/plain.ts";
import { listTranscripts } from "../../transcript/list.ts";
import { currentProject } from "../current_project.ts";

const journalCommand: Command = {
  name: "journal",
  summary: "Export sessions as Markdown.",
  usage: "export",
  options: { all: { help: "Export every session, not only the latest" } },
  run(args) {
    if (args.words.join(" ") !== "export") throw new UsageError('Say what to do: "export".');
    const project = currentProject();
    const files = listTranscripts(project)
      .sort((a, b) => (modifiedAt(a.path) ?? 0) - (modifiedAt(b.path) ?? 0));
    const exported = (args.flag("all") ? files : files.slice(-1))
      .filter((file) => exportSession(project, file));
    print(`Exported ${count(exported.length, "session")} to ${dataPath(project, "journal")}`);
  },
};

/** The commands for what carries over between sessions. */
export const CONTINUITY_COMMANDS: Command[] = [journalCommand];
