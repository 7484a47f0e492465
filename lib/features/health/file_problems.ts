// Files whose absence or name switches something off without any error.

import { readConfig } from "../../core/config/read.ts";
import { contextSection } from "../context/config.ts";
import { scopedKey } from "../context/notes.ts";
import { projectFile } from "../context/project_file.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import { EVENT_NAMES, scriptNameOf } from "../../core/protocol/events.ts";
import { statOf } from "../../base/system/files.ts";
import { basename, dirname, pathOfUrl } from "../../base/system/paths.ts";
import { oneLine } from "../../base/text/plain.ts";

const NEAR_MISSES = [".claude/hooktalk.json", "hooktalk.jsonc", "hooktalk.json", ".hooktalk.jsonc"];

/** A config under the wrong name, and scoped notes that cannot be read. */
export function misplacedFiles(project: Project): string[] {
  const configs = NEAR_MISSES.filter((name) => statOf(`${project.kitRoot}/${name}`)?.isFile);
  const notes = (readConfig(project, contextSection).scoped ?? [])
    .filter(({ file }) => !projectFile(project.root, scopedKey(project.root, file)));
  return [
    ...configs.map((name) => `${name} is not read. Move its settings to ${CONFIG_FILE}.`),
    ...notes.map(({ file }) =>
      `The scoped note "${oneLine(file)}" is no file of this project. Correct it in ${CONFIG_FILE}.`
    ),
  ];
}

/** The built-in scripts that should lie beside the running session-start script, and do not. */
export function missingScripts(): string[] {
  const own = pathOfUrl(Deno.mainModule);
  const ending = /^session-start(\.\w+)$/.exec(basename(own))?.[1];
  const missing = EVENT_NAMES.map((event) => scriptNameOf(event) + ending)
    .filter((name) => ending && !statOf(`${dirname(own)}/${name}`));
  if (missing.length === 0) return [];
  const gate = missing.includes(`pre-tool-use${ending}`) ? ", so the gate is off" : "";
  return [`Hook scripts are missing (${missing.join(", ")})${gate}. Run install.ts again.`];
}
