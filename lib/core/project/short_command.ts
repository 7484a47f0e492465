import { envValue } from "../../base/system/env.ts";
import { readTextRange } from "../../base/system/file_range.ts";
import { statOf } from "../../base/system/files.ts";

/** The name under which `cli.mjs link` puts the command line on PATH. */
export const SHORT_COMMAND = "hooktalk";

/** The first lines of that file, by which it is told from another program of its name. */
export const SHORT_COMMAND_HEAD =
  "#!/bin/sh\n# Runs the hooktalk of the repo around the current folder.\n";

/** The folders on the user's own PATH, without those that the launcher adds to find Deno. */
export function userPath(): string[] {
  return (envValue("HOOKTALK_PATH") ?? envValue("PATH") ?? "").split(":").filter(Boolean);
}

/** Whether a file is the short command. */
export function isShortCommand(path: string): boolean {
  return readTextRange(path, 0, SHORT_COMMAND_HEAD.length) === SHORT_COMMAND_HEAD;
}

/** Whether typing the short command's name starts it. */
export function hasShortCommand(): boolean {
  const found = userPath().map((folder) => `${folder}/${SHORT_COMMAND}`).find((path) =>
    statOf(path)?.isFile
  );
  return found !== undefined && isShortCommand(found);
}
