import { statOf, writeAtomic } from "../../base/system/files.ts";
import { dirname } from "../../base/system/paths.ts";
import { pause } from "../../base/system/stdio.ts";
import { hashOf } from "../../base/text/hash.ts";
import type { Project } from "../project/project.ts";

/** The mode of every data file: only its owner reads it. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const LOCK_PATIENCE_MS = 5000;

/** The absolute path of a name under `.hooktalk/`. */
export function dataPath(project: Project, name: string): string {
  return `${project.dataFolder}/${name}`;
}

/** Creates the folders above a name under `.hooktalk/`, and returns its absolute path. */
export function prepareDataPath(project: Project, name: string): string {
  const path = dataPath(project, name);
  if (statOf(dirname(path))?.isDirectory) return path;
  try {
    // Not recursive: a project folder that does not exist is not ours to create.
    Deno.mkdirSync(project.dataFolder, { mode: PRIVATE_FOLDER });
  } catch (error) {
    if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
  }
  const ignoreFile = dataPath(project, ".gitignore");
  if (!statOf(ignoreFile)) writeAtomic(ignoreFile, "*\n", PRIVATE_FILE);
  Deno.mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  return path;
}

/** Writes a file under `.hooktalk/` in one step. The caller masks any text from a session. */
export function writeData(project: Project, name: string, content: string | Uint8Array): void {
  writeAtomic(prepareDataPath(project, name), content, PRIVATE_FILE);
}

/** Turns any id, even `../../x`, into one file name. Different ids stay different. */
export function safeName(id: string): string {
  if (/^[\w-]{1,100}$/.test(id)) return id;
  return `${id.replace(/[^\w-]/g, "_").slice(0, 60)}-${hashOf(id)}`;
}

/**
 * Runs an action while no other process holds the lock of that name. The system releases the
 * lock of a killed process. Locks do not nest under one name.
 */
export function withLock<T>(project: Project, name: string, action: () => T): T {
  const path = prepareDataPath(project, `locks/${name}`);
  const file = Deno.openSync(path, { create: true, write: true, mode: PRIVATE_FILE });
  try {
    for (let waited = 0; !file.tryLockSync(true); waited += 5) {
      if (waited > LOCK_PATIENCE_MS) throw new Error(`Another process holds the lock "${path}"`);
      pause(5);
    }
    return action();
  } finally {
    file.close();
  }
}
