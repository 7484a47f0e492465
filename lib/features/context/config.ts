import * as z from "zod/mini";
import { oneLine } from "../../base/text/plain.ts";
import { described, option, text } from "../../core/config/fields.ts";
import { readConfig, type Section } from "../../core/config/section.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import { scopedKey } from "./notes.ts";
import { projectFile } from "./project_file.ts";

/** The settings of the context packet. */
export interface ContextSettings {
  budgetTokens?: number;
  scopedBudgetTokens?: number;
  scoped?: { paths: string | string[]; file: string }[];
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
    return z.strictObject({
      budgetTokens: tokens("The size of the packet. Default 4000; 0 turns it off."),
      scopedBudgetTokens: tokens("The size of the scoped notes of one tool call. Default 2000."),
      scoped: option(z.array(note), "Notes that the agent gets when it first touches a path."),
    });
  },
  misfits: (project): string[] =>
    (readConfig(project, contextSection).scoped ?? [])
      .filter(({ file }) => !projectFile(project.root, scopedKey(project.root, file)))
      .map(({ file }) =>
        `The scoped note "${
          oneLine(file)
        }" is no file of this project. Correct it in ${CONFIG_FILE}.`
      ),
};
