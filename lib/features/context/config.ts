import * as z from "zod/mini";
import { oneLine } from "../../base/text/plain.ts";
import { described, duration, option, text } from "../../core/config/fields.ts";
import { readConfig, type Section } from "../../core/config/section.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import { projectFile } from "./project_file.ts";
import { scopedKey } from "./survey.ts";

/** The settings of the context packet. */
export interface ContextSettings {
  budgetTokens?: number;
  scopedBudgetTokens?: number;
  scoped?: { paths: string | string[]; file: string }[];
  commands?: { id: string; run: string; timeout?: string }[];
}

/** The `context` section of the config. */
export const contextSection: Section<ContextSettings> = {
  name: "context",
  schema: () => {
    const tokens = (help: string) => option(z.int().check(z.minimum(0)), help);
    const globs = z.union([text(), z.array(text())], "Write a glob, or a list of globs.");
    const note = z.strictObject({
      paths: described(globs, 'The paths that the note is about, such as "db/migrations/**".'),
      file: described(text(), "The note, relative to the project."),
    });
    const command = z.strictObject({
      id: described(text(), "Names its part of the packet."),
      run: described(text(), 'A shell command, such as "gh pr list".'),
      timeout: option(duration(), 'How long it may take. Default "5s", at most "30s".'),
    });
    return z.strictObject({
      budgetTokens: tokens("The size of the packet. Default 4000; 0 turns it off."),
      scopedBudgetTokens: tokens("The size of the scoped notes of one tool call. Default 2000."),
      scoped: option(z.array(note), "Notes that the agent gets when it first touches a path."),
      commands: option(z.array(command), "Commands whose output joins the packet."),
    });
  },
  globs: { "scoped.*.paths": "files" },
  misfits: (project): string[] =>
    (readConfig(project, contextSection).scoped ?? [])
      .filter(({ file }) => !projectFile(project.root, scopedKey(project.root, file)))
      .map(({ file }) =>
        `The scoped note "${
          oneLine(file)
        }" is no file of this project. Correct it in ${CONFIG_FILE}.`
      ),
};
