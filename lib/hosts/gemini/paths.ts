// Gemini CLI corrects a file tool's path after the hook has seen it, so the kit does the same.

import { listIfReadable, statOf } from "../../base/system/files.ts";
import { basename, isAbsolute, resolvePath } from "../../base/system/paths.ts";
import { recordOf, stringOf } from "../../base/text/json.ts";
import type { ToolCall } from "../../core/protocol/events.ts";

// The host looks into 50 folders, but passes over ignored ones, which count here.
const MOST_FOLDERS = 2000;
const NEVER_SEARCHED = [".git", "node_modules"];

/** A call with the files that the host may take its path for. After an edit, it names the file. */
export function withHostsPath(call: ToolCall, response: unknown): ToolCall {
  const edited = stringOf(recordOf(recordOf(response).returnDisplay).filePath);
  const paths = edited ? [resolvePath(call.cwd, edited)] : filesMeant(call);
  const edits = paths.flatMap((path) => call.edits?.map((edit) => ({ ...edit, path })) ?? []);
  return { ...call, paths, ...call.edits && { edits } };
}

function filesMeant({ name, input, cwd }: ToolCall): string[] {
  const args = recordOf(input);
  const given = withoutMention(String(args.file_path).replaceAll("\0", ""), cwd);
  const direct = [given, decoded(given.replace(/^file:\/\//, ""))]
    .map((path) => resolvePath(cwd, path));
  const searches = name === "replace" && args.old_string !== "" && !isAbsolute(given) &&
    !statOf(direct[1]);
  // With several matches the host edits none, unless it ignores all but one.
  const found = searches ? filesEndingIn(given.replaceAll("\\", "/"), cwd) : [];
  return found.length > 0 ? found : [...new Set(direct)];
}

// "@src/a.ts" is how a prompt mentions a file, unless there is a folder "@src".
function withoutMention(path: string, cwd: string): string {
  const isLiteral = path[0] !== "@" || statOf(resolvePath(cwd, path.split("/")[0]));
  return isLiteral ? path : path.replace(/^@[\\/]*(?=.)/, "");
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

function filesEndingIn(ending: string, root: string): string[] {
  const wanted = basename(ending);
  const folders = [root];
  const found: string[] = [];
  for (let at = 0; at < Math.min(folders.length, MOST_FOLDERS); at++) {
    for (const { name, isFile, isDirectory } of listIfReadable(folders[at])) {
      const path = `${folders[at]}/${name}`;
      if (isDirectory && !NEVER_SEARCHED.includes(name)) folders.push(path);
      else if (isFile && name === wanted && path.endsWith(ending)) found.push(path);
    }
  }
  return found;
}
