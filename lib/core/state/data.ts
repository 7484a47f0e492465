import { quietly } from "../../base/system/errors.ts";
import { statOf, writeAtomic } from "../../base/system/files.ts";
import { dirname } from "../../base/system/paths.ts";
import { pause } from "../../base/system/terminal.ts";
import { hashOf } from "../../base/text/hash.ts";
import { FORMATTERS_OFF } from "../project/layout.ts";
import type { Project } from "../project/project.ts";

/** The mode of every data file: only its owner reads it. */
export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;
const LOCK_PATIENCE_MS = 5000;
const EVENT_PATIENCE_MS = 2000;
const GLANCE_MS = 50;

let patienceLeft = Infinity;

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
  for (const [file, text] of Object.entries({ ".gitignore": "*\n", ...FORMATTERS_OFF })) {
    if (!statOf(dataPath(project, file))) writeAtomic(dataPath(project, file), text, PRIVATE_FILE);
  }
  Deno.mkdirSync(dirname(path), { recursive: true, mode: PRIVATE_FOLDER });
  return path;
}

/** Writes a file under `.hooktalk/` in one step. The caller masks any text from a session. */
export function writeData(project: Project, name: string, content: string | Uint8Array): void {
  writeAtomic(prepareDataPath(project, name), content, PRIVATE_FILE);
}

/**
 * Adds to a file under `.hooktalk/` in one write, so that parallel hooks do not mix. A failure stops
 * nothing: SessionStart tells the user when the data folder cannot be written.
 */
export function appendData(project: Project, name: string, text: string): void {
  const options = { append: true, mode: PRIVATE_FILE };
  quietly(() => Deno.writeTextFileSync(prepareDataPath(project, name), text, options));
}

/** Turns any id, even `../../x`, into one file name. Different ids stay different. */
export function safeName(id: string): string {
  if (/^[\w-]{1,100}$/.test(id)) return id;
  return `${id.split(/[^\w-]/).join("_").slice(0, 60)}-${hashOf(id)}`;
}

/** Gives this process, which answers one event, a single short budget for all waits for locks. */
export function limitLockWaits(): void {
  patienceLeft = EVENT_PATIENCE_MS;
}

/**
 * Runs an action while no other process holds the lock of that name. The system releases the
 * lock of a killed process. Locks do not nest under one name.
 */
export function withLock<T>(project: Project, name: string, action: () => T): T {
  const path = prepareDataPath(project, `locks/${name}`);
  const file = Deno.openSync(path, { create: true, write: true, mode: PRIVATE_FILE });
  try {
    if (!file.tryLockSync(true) && !waitFor(file)) {
      throw new Error(`Another process holds the lock "${path}"`);
    }
    if (isStuck(file)) file.truncateSync(0);
    return action();
  } finally {
    file.close();
  }
}

// Whoever waits in vain marks the file, so that a suspended holder costs later events next to nothing.
function waitFor(file: Deno.FsFile): boolean {
  const patience = isStuck(file) ? 0 : Math.min(LOCK_PATIENCE_MS, patienceLeft);
  for (let waited = 0; waited < Math.max(patience, GLANCE_MS); waited += 5, patienceLeft -= 5) {
    pause(5);
    if (file.tryLockSync(true)) return true;
  }
  if (patience > EVENT_PATIENCE_MS / 2) file.truncateSync(1);
  return false;
}

function isStuck(file: Deno.FsFile): boolean {
  return file.statSync().size > 0;
}
