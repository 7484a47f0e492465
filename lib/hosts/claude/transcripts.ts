import { readText, statOf } from "../../base/system/files.ts";
import { readJsonLines } from "../../base/system/json_lines.ts";
import { basename, dirname, resolvePath } from "../../base/system/paths.ts";
import { recordOf, stringOf, tryParseJson } from "../../base/text/json.ts";
import type {
  TranscriptEntry,
  TranscriptFile,
  TranscriptFilter,
  TranscriptFormat,
} from "../../core/protocol/transcript.ts";
import { pathsBelow, startedIn } from "../common/records.ts";
import { claudeHome } from "./host.ts";
import { claudeEntries } from "./records.ts";

// The host cuts a longer folder name here and appends a hash.
const NAME_LIMIT = 200;
const DEFAULT_RETENTION_DAYS = 30;

function folderNameOf(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, "-").slice(0, NAME_LIMIT);
}

function startFolderOf(path: string): string | undefined {
  for (const { record } of readJsonLines(path)) {
    const cwd = stringOf(record.cwd);
    if (cwd) return resolvePath(cwd);
  }
}

// "my-app", "my_app" and "my/app" share one folder name, so the transcript has the last word.
function belongsTo(checkouts: string[], path: string): boolean {
  const folderName = basename(dirname(path));
  const start = startFolderOf(path);
  if (startedIn(checkouts, start)) return true;
  if (start && folderName.startsWith(folderNameOf(start))) return false;
  return checkouts.some((checkout) => folderNameOf(checkout) === folderName.slice(0, NAME_LIMIT));
}

function list(checkouts: string[], known?: string, wanted?: TranscriptFilter): TranscriptFile[] {
  const stores = [claudeHome()?.concat("/projects"), known && dirname(dirname(known))];
  const prefixes = checkouts.map(folderNameOf);
  const folders = pathsBelow(stores)
    .filter((folder) => prefixes.some((prefix) => basename(folder).startsWith(prefix)));
  return pathsBelow(folders)
    .filter((path) => path.endsWith(".jsonl"))
    .map((path) => ({ host: "claude", sessionId: basename(path).slice(0, -".jsonl".length), path }))
    .filter((file) => wanted?.(file) ?? true)
    .filter(({ path }) => statOf(path)?.isFile && belongsTo(checkouts, path));
}

function* ofSubagents(path: string): Generator<TranscriptEntry> {
  const files = pathsBelow([path.replace(/\.jsonl$/, "/subagents")]);
  for (const file of files.filter((name) => name.endsWith(".jsonl"))) {
    for (const { record } of readJsonLines(file)) {
      yield* claudeEntries({ ...record, isSidechain: false });
    }
  }
}

function retentionDays(root: string): number {
  const files = [`${root}/.claude/settings.local.json`, `${root}/.claude/settings.json`];
  for (const file of [...files, `${claudeHome()}/settings.json`]) {
    const days = recordOf(tryParseJson(readText(file)?.trim() ?? "")).cleanupPeriodDays;
    if (typeof days === "number") return days;
  }
  return DEFAULT_RETENTION_DAYS;
}

/** Claude Code's transcripts. */
export const claudeTranscripts: TranscriptFormat = {
  host: "claude",
  label: "Claude Code",
  list,
  entries: claudeEntries,
  idOf: ({ uuid }) => stringOf(uuid),
  ofSubagents,
  retentionDays,
};
