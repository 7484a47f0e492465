import { Disk } from "./disk.ts";
import type { Call, Folders } from "./folders.ts";
import type { Access, Run } from "./programs/run.ts";
import { choicesOf } from "./value.ts";

const MOST_FILES = 10_000;

/** An access with every path that it reaches, through globs and links. */
export interface Reach extends Access {
  paths: string[];
}

/** What a call would do, as far as it can be told beforehand. */
export interface Effects {
  runs: Run[];
  reaches: Reach[];
  /** Why parts of it could not be followed. */
  problems: Set<string>;
  /** Where a limit stopped the reading of a script, whose rest passes unjudged. */
  unread: ReadonlySet<string>;
  /** The text of the files that the line itself writes, by path. */
  written: ReadonlyMap<string, string>;
  /** The files as they were looked at for this call. */
  disk: Disk;
}

const known = new WeakMap<Call, Promise<Effects>>();

/** What a call would do. It is worked out once for each call, however many features ask. */
export function effectsOf(call: Call, folders: Folders): Promise<Effects> {
  if (!known.has(call)) known.set(call, workOut(call, folders));
  return known.get(call)!;
}

/** Imports the code that reads a command line, if the call has one. */
export function loadLineReader({ tool }: { tool: Call }): Promise<unknown> | undefined {
  return tool.command === undefined ? undefined : import("./line.ts");
}

async function workOut(call: Call, folders: Folders): Promise<Effects> {
  const disk = new Disk();
  // A file tool does without the shell parser, which is most of the gate's weight.
  const { runs, accesses: ofLine, files, problems, unread } = call.command === undefined
    ? {
      runs: [],
      accesses: [],
      files: new Map<string, string>(),
      problems: new Set<string>(),
      unread: new Set<string>(),
    }
    : await (await import("./line.ts")).readLine(call, folders, disk);
  const kind = call.kind === "read" ? "read" : "write";
  // A search tool's path may end in a filter.
  const paths = kind === "read"
    ? call.paths.flatMap((path) => [...new Set([path, ...choicesOf(path)])])
    : call.paths;
  const loses = kind === "write" ? "overwritten" : undefined;
  const accesses = [...paths.map((path): Access => ({ kind, path, loses, words: [] })), ...ofLine];
  const own = accesses.filter(({ run }) => !run?.via);
  if (own.length > MOST_FILES) problems.add(`it names more than ${MOST_FILES} files`);
  const reaches = [...own, ...accesses.filter(({ run }) => run?.via)].slice(0, MOST_FILES)
    .map((access) => reachOf(access, disk));
  return { runs, reaches, problems, unread, written: files, disk };
}

// A path also reaches the files that it matches as a glob, and those that it links to.
function reachOf(access: Access, disk: Disk): Reach {
  if (access.run?.remote) return { ...access, paths: [access.path] };
  const matches = disk.matches(access.path);
  const named = access.kind === "read" && matches.length > 0 ? matches : [access.path, ...matches];
  return { ...access, paths: [...new Set(named.flatMap((path) => [path, disk.real(path)]))] };
}
