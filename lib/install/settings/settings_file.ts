import { resolvePath } from "../../base/system/paths.ts";
import type { HostSetup } from "../../core/protocol/host_setup.ts";
import { readSettingsText } from "../../hosts/settings_text.ts";

const NOT_UTF_8 = "This file is not UTF-8, so hooktalk cannot edit it. Save it as UTF-8.";

/** A host's settings file as it stands. */
export interface SettingsFile {
  setup: HostSetup;
  /** Relative to the repo. */
  name: string;
  /** The text, BOM included. Undefined if the file is missing or the host cannot decode it. */
  text?: string;
  /** What keeps its hooks from running or the kit from editing it, each as "file:line: cause and fix". */
  problems: Problem[];
}

interface Problem {
  message: string;
  /** Whether the installer refuses to change the file. */
  fatal: boolean;
  /** Whether the host runs the hooks all the same. */
  isHarmless?: boolean;
  /** Whether it is a setting that turns hooks off, rather than a slip. */
  isSwitch?: boolean;
}

/** The names of a host's settings files in a repo. */
export function settingsNamesOf({ settingsFile, localSettingsFile }: HostSetup): string[] {
  return localSettingsFile ? [settingsFile, localSettingsFile] : [settingsFile];
}

/** Reads a settings file and checks that the host would use it. */
export function readSettingsFile(root: string, setup: HostSetup, name: string): SettingsFile {
  const { text, isUtf8, problems: found } = readSettingsText(resolvePath(root, name), setup);
  const problems: Problem[] = found.map(({ path, line, message, fatal }) => ({
    message: `${name}:${line}: ${message}`,
    // No entry can be added under an event that is not a list.
    fatal: fatal || (path[0] === "hooks" && path.length === 2),
    isSwitch: !fatal && path[0] !== "hooks",
  }));
  if (!isUtf8 && text !== undefined) {
    problems.push({ message: `${name}:1: ${NOT_UTF_8}`, fatal: true, isHarmless: true });
  }
  return { setup, name, text, problems };
}
