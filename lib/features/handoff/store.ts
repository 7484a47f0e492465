// Each handoff is a JSON file for the kit and a Markdown file for people and agents.

import { readTextRange } from "../../base/system/file_range.ts";
import { listFolder, statOf } from "../../base/system/files.ts";
import { isRecord, tryParseJson } from "../../base/text/json.ts";
import type { Project } from "../../core/project/project.ts";
import { dataPath, safeName } from "../../core/state/data.ts";
import type { Handoff } from "./handoff.ts";

const FOLDER = "handoffs";
const LARGEST = 2 ** 22;
const TEXTS = ["goal", "lastReply", "branch", "transcript"];
const LISTS = ["requests", "files", "failures", "todos", "subagents", "calls"];

/** The name of one of a handoff's files under `.hooktalk/`. */
export function handoffName(sessionId: string, ending: "json" | "md"): string {
  return `${FOLDER}/${safeName(sessionId)}.${ending}`;
}

/** Where people and agents read a handoff. */
export function handoffPath(project: Project, sessionId: string): string {
  return dataPath(project, handoffName(sessionId, "md"));
}

/** A session's handoff. Undefined if it has none, or a damaged one. */
export function readHandoff(project: Project, sessionId: string): Handoff | undefined {
  return load(dataPath(project, handoffName(sessionId, "json")));
}

/** Every handoff, the latest first. */
export function listHandoffs(project: Project): Handoff[] {
  return listFolder(dataPath(project, FOLDER))
    .filter(({ name, isFile }) => isFile && name.endsWith(".json"))
    .flatMap(({ name }) => load(dataPath(project, `${FOLDER}/${name}`)) ?? [])
    .sort((a, b) => b.activeAt - a.activeAt);
}

function load(path: string): Handoff | undefined {
  const stored = tryParseJson(readTextRange(path, 0, Math.min(statOf(path)?.size ?? 0, LARGEST)));
  const isIntact = isRecord(stored) && stored.version === 1 &&
    typeof stored.sessionId === "string" && typeof stored.activeAt === "number" &&
    TEXTS.every((key) => !(key in stored) || typeof stored[key] === "string") &&
    LISTS.every((key) => Array.isArray(stored[key]));
  return isIntact ? stored as unknown as Handoff : undefined;
}
