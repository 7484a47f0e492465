// Files whose absence or name switches something off without any error.

import { statOf } from "../../base/system/files.ts";
import { basename, dirname, pathOfUrl } from "../../base/system/paths.ts";
import type { Section } from "../../core/config/section.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import { EVENT_NAMES, scriptNameOf } from "../../core/protocol/events.ts";

const NEAR_MISSES = [".claude/hooktalk.json", "hooktalk.jsonc", "hooktalk.json", ".hooktalk.jsonc"];

/** A config under the wrong name, and settings that do not fit the project's files. */
export function misplacedFiles(project: Project, sections: Section<object>[]): string[] {
  const configs = NEAR_MISSES.filter((name) => statOf(`${project.kitRoot}/${name}`)?.isFile);
  return [
    ...configs.map((name) => `${name} is not read. Move its settings to ${CONFIG_FILE}.`),
    ...sections.flatMap((section) => section.misfits?.(project) ?? []),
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
