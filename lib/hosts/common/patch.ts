import type { TextEdit } from "../../core/protocol/events.ts";

const HEADER = /^\*\*\* (?:(Add|Update|Delete) File|Move to):(.+)/s;

/** The files that an `apply_patch` text names, and its hunks, with their lines of context. */
export function readPatch(patch: string): { paths: string[]; edits: TextEdit[] } {
  const paths: string[] = [];
  const edits: TextEdit[] = [];
  let hunk: TextEdit | undefined;
  for (const line of patch ? patch.split(/\r?\n/) : []) {
    // Hosts accept white space around a header, so a rule must see through it too.
    const [, action, path] = HEADER.exec(line.trim()) ?? [];
    if (path) {
      paths.push(path.trim());
      hunk = undefined;
      if (action === "Add") edits.push(hunk = { path: path.trim(), after: "" });
    } else if (line.startsWith("@@")) hunk = undefined;
    else if (paths.length > 0 && /^[ +-]/.test(line)) {
      if (!hunk) edits.push(hunk = { path: paths.at(-1)!, before: "", after: "" });
      if (line[0] !== "-") hunk.after += `${line.slice(1)}\n`;
      if (line[0] !== "+" && hunk.before !== undefined) hunk.before += `${line.slice(1)}\n`;
    }
  }
  return { paths, edits };
}
