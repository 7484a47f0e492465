// Tells from a few stamps that an agent is owed nothing. Every tool call runs this, so it stays small.

import { statOf } from "../../base/system/files.ts";
import { isWithin, resolvePath, shortenPath } from "../../base/system/paths.ts";
import { matchesGlob } from "../../base/text/glob.ts";
import { hashOf } from "../../base/text/hash.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { NOTES_FOLDER } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import type { ToolCall } from "../../core/protocol/events.ts";

const WORDS_LOOKED_AT = 60;
const FOLDERS_LOOKED_AT = 24;
// Notes in other people's code, or in a worktree below a hidden folder, are not the team's word.
const FOREIGN = ["node_modules", "vendor", "third_party", "site-packages"];

/** What the last answer was worked out from. While all of it holds, nothing new is due. */
export interface Watch {
  settings: string;
  /** By path in the project: the stamps of the notes, and of the folders that new ones would be in. */
  stamps: Record<string, string>;
  /** The paths of the scoped notes that the agent has not had, each below a folder ("" or "web/"). */
  scopes: Scope[];
}

/** Globs, and the folder that they start from. */
export interface Scope {
  folder: string;
  globs: string[];
}

/** Whether a watch still holds at a call, or at a prompt. */
export function stillHolds(watch: Watch, project: Project, tool: ToolCall | undefined): boolean {
  const { root } = project;
  const touched = pathsTouched(root, tool);
  return watch.settings === settingsStamp(project) &&
    Object.entries(watch.stamps).every(([key, stamp]) => stampOf(statAt(root, key)) === stamp) &&
    !watch.scopes.some((scope) => isInScope(scope, touched)) &&
    packagesWithNotes(root, touched).every((folder) => folder + NOTES_FOLDER in watch.stamps) &&
    !(tool?.kind === "edit" && touched.some((path) => path in watch.stamps));
}

/** Changes with the `context` section of the config, and when the agent moves to another checkout. */
export function settingsStamp(project: Project): string {
  return hashOf(project.root + JSON.stringify(readConfigFile(project).sections.context));
}

/** What is at a path of the project. */
export function statAt(root: string, key: string): Deno.FileInfo | undefined {
  return statOf(key.startsWith("/") ? key : `${root}/${key}`);
}

/** Changes whenever a file's text or a folder's names may have. It begins with the time of that. */
export function stampOf(info: Deno.FileInfo | undefined): string {
  return info ? `${info.mtime?.getTime()} ${info.size} ${info.ino}` : "none";
}

/** Whether any of some paths of the project lies in a scope. */
export function isInScope({ folder, globs }: Scope, paths: string[]): boolean {
  return paths.some((path) =>
    `${path}/`.startsWith(folder) &&
    (globs.length === 0 || globs.some((glob) => matchesGlob(glob, path.slice(folder.length))))
  );
}

/**
 * The paths of the project that a call touches. A command touches its folder and the paths that it
 * names. A word that only looks like one costs a note too many.
 */
export function pathsTouched(root: string, tool: ToolCall | undefined): string[] {
  if (!tool) return [];
  const words = tool.command?.slice(0, 4000).split(/[\s"'=<>|;&()]+/)
    .filter((word, at, all) => word.includes("/") || word.includes(".") || all[at - 1] === "cd");
  const named = words ? [".", ...words.slice(0, WORDS_LOOKED_AT)] : [];
  return [...tool.paths, ...named.map((word) => resolvePath(tool.cwd, word))]
    .filter((path) => path !== root && isWithin(root, path)).map((path) => shortenPath(root, path));
}

/** The folders at or above some paths that have notes of their own, such as "apps/web/". */
export function packagesWithNotes(root: string, paths: string[]): string[] {
  const folders = new Set<string>();
  for (const path of paths) {
    let folder = "";
    const names = path.split("/");
    // A look that finds nothing is the slow kind, so what is named like a file gets none.
    if (names.at(-1)!.includes(".")) names.pop();
    for (const name of names) {
      if (name[0] === "." || FOREIGN.includes(name) || folders.size === FOLDERS_LOOKED_AT) break;
      folders.add(folder += `${name}/`);
    }
  }
  return [...folders].filter((folder) => statAt(root, folder + NOTES_FOLDER)?.isDirectory);
}
