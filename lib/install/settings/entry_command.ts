import { basename } from "../../base/system/paths.ts";
import { shellQuote } from "../../base/text/shell_quote.ts";
import { DATA_FOLDER, GIT_STORE, SCRIPTS_FOLDER } from "../../core/project/layout.ts";
import { scriptNameOf } from "../../core/protocol/events.ts";
import type { Permissions } from "../../core/protocol/hook.ts";
import type { HostSetup, SettingsEntry } from "../../core/protocol/host_setup.ts";
import { providerNamed } from "../../hosts/mod.ts";
import { isCustom } from "../scripts/custom_scripts.ts";
import { LAUNCHER } from "../scripts/launcher.ts";
import type { Script } from "../scripts/script.ts";

// `command` keeps a missing file from ending the shell with exit 2, which would block every call.
const LOAD_LAUNCHER = `command . ./${SCRIPTS_FOLDER}/${LAUNCHER}`;
const FIND_KIT = `until [ -d ${SCRIPTS_FOLDER} ] || [ . -ef .. ]; do cd -P .. || break; done`;

const HOOKS_ARE_OFF = "hooktalk: the hooks of this project, the gate included, are off, because " +
  "Deno or a hook script is missing. Install Deno (npm install -g deno), or run install.ts again.";

/**
 * The settings entry that runs a script in a host. Undefined if the host lacks its event.
 * `start` is the shell command that finds the kit and loads its launcher.
 */
export function entryFor(
  script: Script,
  setup: HostSetup,
  start = `cd -P ${setup.startFolder}; ${FIND_KIT}; ${LOAD_LAUNCHER}`,
): SettingsEntry | undefined {
  const { file, declaration } = script;
  const name = isCustom(script) ? `custom-${basename(file)}` : scriptNameOf(declaration.event);
  return setup.entry(
    { ...declaration, timeout: declaration.ceiling ?? declaration.timeout },
    entryCommand(script, setup, start),
    `hooktalk-${name}`,
  );
}

/** The script that one of the kit's entries runs. Undefined for anybody else's command. */
export function scriptOfCommand(command: string): string | undefined {
  if (!command.includes(LOAD_LAUNCHER)) return undefined;
  return /"\$hooktalk_root\/([^"]+)" --provider/.exec(command)?.[1];
}

// Whatever goes wrong, the command exits 0 with an answer that the host accepts.
function entryCommand(script: Script, setup: HostSetup, start: string): string {
  const { file, config, declaration } = script;
  const run = [
    "deno run -q --no-prompt",
    config ? `--no-lock --config ${inRepo(config)}` : "--no-config",
    ...permissionFlags(declaration.permissions),
    `${inRepo(file)} --provider ${setup.name}`,
    ...declaration.ceiling ? [`--timeout ${declaration.ceiling}`] : [],
  ].join(" ");
  return `{ ${start} && ${run}; } 2>/dev/null || ${fallback(script, setup)}`;
}

function inRepo(path: string): string {
  return `"$hooktalk_root/${path.replace(/["$`\\]/g, "\\$&")}"`;
}

function permissionFlags({ run = [], sys = [], write = [] }: Permissions = {}): string[] {
  const flag = (name: string, values: string[]) =>
    values.length === 0 ? [] : [shellQuote(`--allow-${name}=${values.join(",")}`)];
  return [
    "-R -E",
    // Only the launcher knows where git's folder is.
    flag("write", [DATA_FOLDER, ...write.filter((path) => path !== GIT_STORE)])[0] +
    (write.includes(GIT_STORE) ? ',"$hooktalk_store"' : ""),
    ...run === "any" ? ["--allow-run"] : flag("run", run),
    ...flag("sys", sys),
  ];
}

function fallback(script: Script, setup: HostSetup): string {
  const { event } = script.declaration;
  const print = (user?: string) =>
    `printf %s ${shellQuote(providerNamed(setup.name).format(event, { user }))}`;
  // One entry speaks for the kit. A custom hook that fails says nothing about the others.
  if (event !== "SessionStart" || isCustom(script)) return print();
  const warn = [setup.tellGuests?.(HOOKS_ARE_OFF) ?? [], print(HOOKS_ARE_OFF)].flat().join("; ");
  return `case "$HOOKTALK_DISABLE" in 1|true) ${print()};; *) ${warn};; esac`;
}
