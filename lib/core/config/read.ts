import { messageOf } from "../../base/system/errors.ts";
import { resolvePath } from "../../base/system/paths.ts";
import { readUserText } from "../../base/system/user_text.ts";
import { isRecord } from "../../base/text/json.ts";
import { parseJsonc } from "../../base/text/jsonc.ts";
import { CONFIG_FILE } from "../project/layout.ts";
import type { Project } from "../project/project.ts";
import type { Section } from "./section.ts";

/** The config file as it stands, before any section is validated. */
export interface ConfigFile {
  text: string;
  /** Empty if the file is missing or unreadable, which leaves the defaults in force. */
  sections: Record<string, unknown>;
  /** Why the file could not be used at all. */
  failure?: string;
}

const loaded = new WeakMap<Project, ConfigFile>();

/** Reads the team's config file, once for each `Project` object. */
export function readConfigFile(project: Project): ConfigFile {
  if (!loaded.has(project)) loaded.set(project, load(resolvePath(project.kitRoot, CONFIG_FILE)));
  return loaded.get(project)!;
}

/**
 * The valid settings of one section, for a hot path: its schema and the validator are loaded only
 * if the config has that section. Elsewhere use `readConfig`.
 */
export async function loadConfig<T extends object>(
  project: Project,
  name: string,
  loadSection: () => Promise<Section<T>>,
): Promise<Partial<T>> {
  if (readConfigFile(project).sections[name] === undefined) return {};
  return (await import("./section.ts")).readConfig(project, await loadSection());
}

function load(path: string): ConfigFile {
  let text: string;
  try {
    text = readUserText(path) ?? "";
  } catch (error) {
    return { text: "", sections: {}, failure: messageOf(error) };
  }
  const value = parseJsonc(text);
  if (isRecord(value) || value === null) return { text, sections: value ?? {} };
  return { text, sections: {}, failure: "It must hold one object, in { and }" };
}
