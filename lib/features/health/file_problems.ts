// Files whose absence or name switches something off without any error.

import { statOf } from "../../base/system/files.ts";
import { basename, dirname, pathOfUrl, resolvePath } from "../../base/system/paths.ts";
import { userConfigPath } from "../../core/config/layers.ts";
import { readConfigFile } from "../../core/config/read.ts";
import type { Section } from "../../core/config/section.ts";
import { runGit } from "../../core/project/git.ts";
import { CONFIG_FILE, LOCAL_CONFIG_FILE } from "../../core/project/layout.ts";
import { type Project, scratchFolder } from "../../core/project/project.ts";
import { EVENT_NAMES, scriptNameOf } from "../../core/protocol/events.ts";

const NEAR_MISSES = {
  [CONFIG_FILE]: [".claude/hooktalk.json", "hooktalk.jsonc", "hooktalk.json", ".hooktalk.jsonc"],
  [LOCAL_CONFIG_FILE]: [".claude/hooktalk.local.json", "hooktalk.local.jsonc"],
};

/** A config under the wrong name, and settings that do not fit the project's files. */
export function misplacedFiles(project: Project, sections: Section<object>[]): string[] {
  const user = scratchFolder() ? undefined : userConfigPath();
  const misses = { ...NEAR_MISSES, ...user && { [user]: [user.replace(/c$/, "")] } };
  return [
    ...Object.entries(misses).flatMap(([meant, names]) =>
      names.filter((name) => statOf(resolvePath(project.kitRoot, name))?.isFile)
        .map((name) => `${name} is not read. Move its settings to ${meant}.`)
    ),
    ...sections.flatMap((section) => section.misfits?.(project) ?? []),
  ];
}

/** A warning if git would commit the local config, as where the kit came as a plugin. */
export async function unignoredLocalConfig(project: Project): Promise<string[]> {
  if (!readConfigFile(project).layers.some(({ name }) => name === LOCAL_CONFIG_FILE)) return [];
  const args = ["check-ignore", "-q", LOCAL_CONFIG_FILE];
  if ((await runGit(project.kitRoot, args, { evenInTrial: true })).code !== 1) return [];
  return [
    `Git does not ignore ${LOCAL_CONFIG_FILE}, which is yours alone. Add it to a .gitignore, and ` +
    `if it is committed, run: git rm --cached ${LOCAL_CONFIG_FILE}`,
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
