// The calls that the gate stopped lately, and the user's grants for them: a file each, so that
// parallel hooks need no lock.

import { listFolder, readText, removePath } from "../../../base/system/files.ts";
import { DAY, MINUTE } from "../../../base/text/duration.ts";
import { recordOf, tryParseJson } from "../../../base/text/json.ts";
import type { Project } from "../../../core/project/project.ts";
import { dataPath, writeData } from "../../../core/state/data.ts";
import { appendLog } from "../../../core/state/log.ts";
import { GRANTS_FOLDER } from "../rules/self_protection.ts";

/** How long a grant waits for its call. */
export const GRANT_LIFE = 10 * MINUTE;
const STOP_LIFE = DAY;
const MOST_KEPT = 100;

/** A call that the gate denied or asked about. */
export interface Stop {
  /** The start of `digest`, which the user types. */
  code: string;
  digest: string;
  /** When it was stopped or, in a grant, allowed. In epoch milliseconds. */
  at: number;
  verdict: "deny" | "ask";
  rule?: string;
  /** The command, or the tool with its paths. Secrets are masked. */
  subject: string;
  cwd: string;
}

type Kind = "stop" | "grant";

const nameOf = (code: string, kind: Kind) => `${GRANTS_FOLDER}/${code}.${kind}`;

/** Keeps a stopped call for the user to allow, and forgets old ones. */
export function remember(project: Project, stop: Stop): void {
  writeData(project, nameOf(stop.code, "stop"), JSON.stringify(stop));
  stopsOf(project).forEach(({ code, at }, newer) => {
    if (newer < MOST_KEPT && isFresh(at, STOP_LIFE + GRANT_LIFE)) return;
    for (const kind of ["stop", "grant"] as const) {
      removePath(dataPath(project, nameOf(code, kind)));
    }
  });
}

/** The calls that can be allowed, newest first. */
export function recentStops(project: Project): (Stop & { isGranted: boolean })[] {
  return stopsOf(project).filter(({ at }) => isFresh(at, STOP_LIFE))
    .map((stop) => ({ ...stop, isGranted: isGranted(project, stop) }));
}

/** Lets a stopped call through the next time that it is made. */
export function grant(project: Project, stop: Stop): void {
  const { code, rule, subject } = stop;
  writeData(project, nameOf(code, "grant"), JSON.stringify({ ...stop, at: Date.now() }));
  appendLog(project, { kind: "grant", step: "given", code, rule, subject });
}

/** Uses up the grant for a call. False if there is none. */
export function useGrant(project: Project, stop: Stop, session: string): boolean {
  if (!isGranted(project, stop)) return false;
  const { code, rule, subject } = stop;
  try {
    // Of two calls in parallel, only one can remove the file.
    Deno.removeSync(dataPath(project, nameOf(code, "grant")));
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
  appendLog(project, { kind: "grant", step: "used", code, rule, subject, session });
  return true;
}

function isGranted(project: Project, { code, digest }: Stop): boolean {
  const given = read(project, code, "grant");
  return given?.digest === digest && isFresh(given.at, GRANT_LIFE);
}

// A clock that was set back must not make a grant last.
function isFresh(at: number, life: number): boolean {
  return Math.abs(Date.now() - at) <= life;
}

function stopsOf(project: Project): Stop[] {
  return listFolder(dataPath(project, GRANTS_FOLDER)).filter(({ name }) => name.endsWith(".stop"))
    .flatMap(({ name }) => read(project, name.split(".")[0], "stop") ?? [])
    .sort((a, b) => b.at - a.at);
}

function read(project: Project, code: string, kind: Kind): Stop | undefined {
  const stop = recordOf(tryParseJson(readText(dataPath(project, nameOf(code, kind))) ?? ""));
  const isWhole = stop.code === code && typeof stop.at === "number" &&
    [stop.digest, stop.subject, stop.cwd].every((field) => typeof field === "string");
  return isWhole ? stop as unknown as Stop : undefined;
}
