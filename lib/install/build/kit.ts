import { messageOf, UserError } from "../../base/system/errors.ts";
import { basename } from "../../base/system/paths.ts";
import { withTempFolder } from "../../base/system/temp_folder.ts";
import { SCRIPTS_FOLDER } from "../../core/project/layout.ts";
import { EVENT_NAMES, scriptNameOf } from "../../core/protocol/events.ts";
import { cliHeader } from "../scripts/cli_header.ts";
import { LAUNCHER, launcherText } from "../scripts/launcher.ts";
import { describeScript, type Script } from "../scripts/script.ts";
import { bundle } from "./bundle.ts";
import { configSchemaText, SCHEMA_FILE } from "./config_files.ts";
import { LIB_ENTRY, libraryAsSource, libraryTypes, TYPES_FILE } from "./library.ts";
import { LICENSES_FILE, licensesText } from "./licenses.ts";
import { type Files, readKitSources, SOURCE_CONFIG, writeFiles } from "./sources.ts";

const CLI_ENTRY = "lib/cli/main.ts";
const GIT_ATTRIBUTES = "* text eol=lf\n*.mjs linguist-generated\n";

/** The kit, ready to be written into a repo. */
export interface Kit {
  version: string;
  mode: "build" | "source";
  /** By path within the scripts folder. */
  files: Files;
  scripts: Script[];
  /** Why builds were wanted but the source is given. */
  bundleFailure?: string;
}

/** Prepares the kit as single-file builds, or as source if that is asked for or bundling fails. */
export function prepareKit(mode: Kit["mode"]): Promise<Kit> {
  const sources = readKitSources();
  const { version } = JSON.parse(sources.get("deno.json")!);
  const hooks = EVENT_NAMES.map((event) => `hooks/${scriptNameOf(event)}.ts`);
  const missing = hooks.find((path) => !sources.has(path));
  if (missing) throw new UserError(`This copy of the kit lacks ${missing}. Copy all of hooks/.`);

  // A folder of its own keeps the bundler away from the deno.json and package.json of the user.
  return withTempFolder(async (folder) => {
    writeFiles(folder, sources);
    let kit: Omit<Kit, "version">;
    try {
      kit = await (mode === "build" ? asBuilds : asSource)(folder, hooks, sources);
    } catch (error) {
      if (mode === "source") throw error;
      kit = { ...await asSource(folder, hooks, sources), bundleFailure: messageOf(error) };
    }
    kit.files.set(LAUNCHER, launcherText()).set(SCHEMA_FILE, configSchemaText());
    kit.files.set(".gitattributes", GIT_ATTRIBUTES);
    return { ...kit, version };
  });
}

async function asBuilds(
  folder: string,
  hooks: string[],
  sources: Files,
): Promise<Omit<Kit, "version">> {
  const cli = { path: CLI_ENTRY, name: "cli.mjs", header: cliHeader("--no-config", '"$0"') };
  const entries = hooks.map((path) => ({ path, name: basename(path).replace(/\.ts$/, ".mjs") }));
  const { files, packages } = await bundle(folder, [...entries, cli, LIB_ENTRY]);
  files.set(TYPES_FILE, libraryTypes(sources)).set(LICENSES_FILE, licensesText(packages));
  writeFiles(folder, files);
  const scripts = await Promise.all(entries.map(async ({ name }) => ({
    file: `${SCRIPTS_FOLDER}/${name}`,
    declaration: await describeScript(`${folder}/${name}`),
  })));
  return { mode: "build", files, scripts };
}

async function asSource(
  folder: string,
  hooks: string[],
  sources: Files,
): Promise<Omit<Kit, "version">> {
  const config = SOURCE_CONFIG;
  const header = cliHeader(`--no-lock --config "$hooktalk_root/${config}"`, '"$0"');
  const files = new Map([...sources, ...libraryAsSource()]).set(
    "cli.mjs",
    `${header}import "./${CLI_ENTRY}";\n`,
  );
  const scripts = await Promise.all(hooks.map(async (path) => ({
    file: `${SCRIPTS_FOLDER}/${path}`,
    config,
    declaration: await describeScript(`${folder}/${path}`, `${folder}/deno.json`),
  })));
  return { mode: "source", files, scripts };
}
