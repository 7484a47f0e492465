// The team's notes as sources: those in `.context/`, and those that belong to certain paths.

import { listFolder, statOf } from "../../base/system/files.ts";
import { isWithin, resolvePath, shortenPath } from "../../base/system/paths.ts";
import { resolveUserPath } from "../../base/system/user_path.ts";
import { matchesGlob } from "../../base/text/glob.ts";
import { oneLine, plainText } from "../../base/text/plain.ts";
import { NOTES_FOLDER } from "../../core/project/layout.ts";
import type { ToolCall } from "../../core/protocol/events.ts";
import type { ContextSettings } from "./config.ts";
import type { Entry } from "./entries.ts";
import { projectFile, readProjectFile } from "./project_file.ts";
import { everything, latestEntriesFirst, openTasks } from "./select.ts";
import type { Part, Source } from "./source.ts";

type Kind = [title: string, rank: number, select?: (markdown: string) => Entry[]];

/** Where the sources that are no notes stand among them. */
export const RANKS = { rules: 0, handoff: 1, map: 6, other: 9 };

const KINDS: Record<string, Kind | undefined> = {
  "constitution.md": ["Rules", RANKS.rules],
  "tasks.md": ["Open tasks", 2, openTasks],
  "conventions.md": ["Conventions", 3],
  "decisions.md": ["Decisions, latest first", 4, latestEntriesFirst],
  "learnings.md": ["Learnings, latest first", 5, latestEntriesFirst],
  "architecture.md": ["Architecture", 7],
  "glossary.md": ["Glossary", 8],
};
const NOTE_SHARE = 0.1;
const WORDS_LOOKED_AT = 60;

/** The project that notes are read from, and the host that they are for. */
export interface Reader {
  root: string;
  host: string;
}

/** The notes in `.context/`, each with its rank by worth. */
export function folderNotes(reader: Reader): (Source & { rank: number })[] {
  const folder = `${reader.root}/${NOTES_FOLDER}`;
  if (!statOf(folder)?.isDirectory) return [];
  return listFolder(folder).filter(({ name }) => /^[^.].*\.md$/i.test(name)).flatMap(({ name }) => {
    const kind = KINDS[name.toLowerCase()] ?? ["Note", RANKS.other];
    const share = kind[1] === RANKS.rules ? 1 : NOTE_SHARE;
    const note = noteAt(reader, `${NOTES_FOLDER}/${name}`, kind);
    return note ? [{ ...note, share, rank: kind[1] }] : [];
  });
}

/** The scoped notes whose paths a call touches, and those that `isFollowed` asks for. */
export function scopedNotes(
  reader: Reader,
  scopes: NonNullable<ContextSettings["scoped"]>,
  tool: ToolCall | undefined,
  isFollowed: (key: string) => boolean,
): Source[] {
  const touched = tool && scopes.length > 0 ? pathsTouched(reader.root, tool) : [];
  const notes = new Map<string, Source>();
  for (const { paths, file } of scopes) {
    const key = scopedKey(reader.root, file);
    const globs = [paths].flat();
    const isDue = isFollowed(key) ||
      touched.some((path) => globs.some((glob) => matchesGlob(glob, path)));
    const note = isDue && noteAt(reader, key, [`Note for ${oneLine(globs.join(", "), 80)}`, 0]);
    if (note) notes.set(key, { ...note, share: 0.5, scoped: true });
  }
  return [...notes.values()];
}

/** The key of a scoped note, however its path was written. */
export function scopedKey(root: string, file: string): string {
  return shortenPath(root, resolveUserPath(root, file));
}

// A command touches the paths that it names. A word that only looks like one costs a note too many.
function pathsTouched(root: string, { paths, command = "", cwd }: ToolCall): string[] {
  const words = command.slice(0, 4000).split(/[\s"'=<>|;&()]+/).filter((word) => /[./]/.test(word));
  return [...paths, ...words.slice(0, WORDS_LOOKED_AT).map((word) => resolvePath(cwd, word))]
    .filter((path) => isWithin(root, path)).map((path) => shortenPath(root, path));
}

function noteAt(reader: Reader, key: string, kind: Kind): Omit<Source, "share"> | undefined {
  const info = statOf(resolvePath(reader.root, key));
  if (!info?.isFile) return undefined;
  const stamp = `${info.mtime?.getTime()} ${info.size} ${info.ino}`;
  return { key, stamp, read: () => readNote(reader, key, kind) };
}

function readNote(reader: Reader, key: string, [title, , select]: Kind): Part | undefined {
  if (!projectFile(reader.root, key)) return undefined;
  const text = readProjectFile(reader.root, key);
  if (text && isLoadedByHost(reader, key, text)) return undefined;
  const usable = text === undefined || text.includes("\0")
    ? "This file is too large, is no text, or cannot be read."
    : withoutAsides(plainText(text));
  return { title, where: oneLine(key), entries: (select ?? everything)(usable) };
}

// Hosts load AGENTS.md and a file of their own name, and the latter can import others with "@".
function isLoadedByHost({ root, host }: Reader, key: string, text: string): boolean {
  const [own = "", shared = ""] = [`${host.toUpperCase()}.md`, "AGENTS.md"]
    .map((name) => readProjectFile(root, name));
  const words = own.split(/\s+/);
  return [own, shared].some((loaded) => loaded.trim() === text.trim()) ||
    words.includes(`@${key}`) || words.includes(`@./${key}`);
}

// Front matter and comments on lines of their own are for tools and for the note's editors.
function withoutAsides(markdown: string): string {
  return markdown.replace(/^---\n(?=\w+:)[^]{0,2000}?\n---\n/, "")
    .replace(
      /^(```|~~~)[^]*?(?:^\1|(?![^]))|^<!--(?:(?!<!--)[^]){0,5000}?-->[ \t]*$/gm,
      (part, fence) => fence ? part : "",
    );
}
