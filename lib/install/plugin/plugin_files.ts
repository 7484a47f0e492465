// The kit as a Claude Code plugin: the same builds, with a launcher that finds the project.

import { SCRIPTS_FOLDER } from "../../core/project/layout.ts";
import type { HostSetup, SettingsEntry } from "../../core/protocol/host_setup.ts";
import { claudeSetup } from "../../hosts/claude/setup.ts";
import type { Kit } from "../build/kit.ts";
import type { Files } from "../build/sources.ts";
import { lastingDeno } from "../scripts/lasting_deno.ts";
import { DENO_PATH_FILE, LAUNCHER, launcherText } from "../scripts/launcher.ts";
import type { Script } from "../scripts/script.ts";
import { entryFor, loading } from "../settings/entry_command.ts";

/** The plugin's name, which also marks a folder as one that the installer wrote. */
export const PLUGIN_NAME = "hooktalk";
/** The plugin's manifest. */
export const PLUGIN_MANIFEST = ".claude-plugin/plugin.json";
/** The plugin's folder of builds. */
export const PLUGIN_SCRIPTS = "scripts";

const DESCRIPTION = "A command gate, reminders, project context and handoffs, in every repo.";
const STARTER = `${PLUGIN_SCRIPTS}/plugin.sh`;

const STARTER_TEXT = `\
# Loaded by each entry of the plugin. It uses shell built-ins only.
hooktalk_kit=$CLAUDE_PLUGIN_ROOT/${PLUGIN_SCRIPTS}
cd -P "\${CLAUDE_PROJECT_DIR:-.}" || return 1
hooktalk_start=$PWD
until [ -e .git ] || [ -d ${SCRIPTS_FOLDER} ]; do
  if [ . -ef .. ] || ! cd -P ..; then cd "$hooktalk_start"; break; fi
done
export HOOKTALK_PROJECT="$PWD"
${loading(`"$hooktalk_kit/${LAUNCHER}"`)}
hooktalk_found=$?
# A repo's own install takes over, if the host has loaded its entries. In a subfolder, it
# loads only the local ones.
if [ -d "$HOOKTALK_PROJECT/${SCRIPTS_FOLDER}" ]; then
  for hooktalk_file in "$hooktalk_start/${claudeSetup.settingsFile}" "$HOOKTALK_PROJECT/${claudeSetup.localSettingsFile}" ${claudeSetup.localSettingsFile}; do
    [ -f "$hooktalk_file" ] && while IFS= read -r hooktalk_line || [ -n "$hooktalk_line" ]; do
      case $hooktalk_line in *${SCRIPTS_FOLDER}/${LAUNCHER}*) HOOKTALK_DISABLE=1; return 1 ;; esac
    done <"$hooktalk_file"
  done
fi
hooktalk_root=$CLAUDE_PLUGIN_ROOT
return $hooktalk_found
`;

/** Claude Code as it runs the plugin in `folder`. */
export function pluginSetup(folder: string): HostSetup {
  return {
    ...claudeSetup,
    guest: undefined,
    sample(event, root) {
      const { payload, env } = claudeSetup.sample(event, root);
      return { payload, env: { ...env, CLAUDE_PLUGIN_ROOT: folder } };
    },
  };
}

/** The plugin's entry for one of the kit's scripts. */
export function pluginEntry(script: Script, setup: HostSetup): SettingsEntry | undefined {
  const file = script.file.replace(SCRIPTS_FOLDER, PLUGIN_SCRIPTS);
  return entryFor({ ...script, file }, setup, loading(`"$CLAUDE_PLUGIN_ROOT/${STARTER}"`));
}

/** Every file of the plugin, by its path within the plugin's folder. */
export function pluginFiles(kit: Kit, setup: HostSetup): Files {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  const hooks: Record<string, object[]> = {};
  for (
    const { event, matcher, handler } of kit.scripts.flatMap((s) => pluginEntry(s, setup) ?? [])
  ) {
    (hooks[event] ??= []).push({ matcher, hooks: [handler] });
  }
  const about = { name: PLUGIN_NAME, description: DESCRIPTION };
  const maker = { name: PLUGIN_NAME };
  return new Map([
    [PLUGIN_MANIFEST, json({ ...about, version: kit.version, author: maker, license: "MIT" })],
    // As its own marketplace, the folder can be installed for good and not only for one session.
    [
      ".claude-plugin/marketplace.json",
      json({ ...about, owner: maker, plugins: [{ ...about, source: "./" }] }),
    ],
    ...[...kit.files].map(([name, text]) => [`${PLUGIN_SCRIPTS}/${name}`, text] as const),
    [`${PLUGIN_SCRIPTS}/${LAUNCHER}`, launcherText(`"$hooktalk_kit/${DENO_PATH_FILE}"`)],
    [`${PLUGIN_SCRIPTS}/${DENO_PATH_FILE}`, `${lastingDeno()}\n`],
    [`${PLUGIN_SCRIPTS}/.gitignore`, `${DENO_PATH_FILE}\n`],
    [STARTER, STARTER_TEXT],
    ["hooks/hooks.json", json({ hooks })],
  ]);
}
