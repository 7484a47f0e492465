// What a call may do to the checkout. A program that is not known may change files.

import { realPathOf, statOf } from "../../base/system/files.ts";
import { dirname, isWithin, shortenPath } from "../../base/system/paths.ts";
import type { Effects, Reach } from "../../shell/effects.ts";
import { lookUp, type Run } from "../../shell/programs/run.ts";
import { isFloating, isGlob, isKnown } from "../../shell/value.ts";
import type { ToolCall } from "../protocol/events.ts";

/** What a call that may change files is seen to do. Paths are absolute. */
export interface Intent {
  /** The paths in the checkout that it writes. */
  writes: string[];
  /** The files and folders there whose contents would go. */
  loses: string[];
  /** Whether it removes or overwrites files that it does not name. */
  discards: boolean;
}

// Each only reads, unless its arguments match. The analysis finds the files that they write.
const READERS: Record<string, RegExp | true> = {
  "ls cat head tail wc grep egrep fgrep rg ag ack cut tr nl tac rev od jq diff cmp comm column sort less more bat file stat du df pwd cd pushd popd echo printf true false test [ [[ : which type whoami id uname hostname date printenv basename dirname realpath readlink sleep seq ps lsof md5sum sha1sum sha256sum shasum strings hexdump read export set unset local exit env xargs time timeout command":
    true,
  find: /(^| )-(delete|fprint\w*|fls)( |$)/,
  fd: /(^| )(-\w*[xX]|--exec)/,
  tree: /(^| )-o/,
  sed: /(^| )(-\w*[if]|--(in-place|file))|\b[gp]?[we]( |$)/,
  awk: />|\||system|(^| )-[fi]/,
  uniq: /(^| )[^ -]\S* [^ -]/,
  gh: /^(?!(pr|issue|run|repo|release) (view|list|diff|status|checks)\b)/,
};
const GIT_SUBCOMMAND = /^(?:(?:-[Cc] \S+|-\S+) )*(\S*) ?(.*)/s;
const GIT_READERS =
  /^(status|log|diff|show|blame|grep|branch|tag|remote|describe|shortlog|reflog|config|fetch|ls-\w+|rev-\w+|cat-file|merge-base|check-ignore|for-each-ref|show-ref)$/;
const GIT_WITH_IGNORED = /(^| )(-[a-z]*[xXa]|--all)/;
const READING_TOOLS =
  /^(?!mcp)|(^|[_-])(get|list|read|search|find|query|fetch|view|show|describe)[^_]*(_[^_]+)*$/i;
const WRITING_TOOLS = /^mcp.*[_-](write|replace|edit|update|delete|remove|create)(?![a-z])/i;

/** What a call may do to the files below `root`. Undefined if it leaves them alone. */
export function intentOf(tool: ToolCall, effects: Effects, root: string): Intent | undefined {
  // Of the hosts' other tools, none writes the checkout. One that a server adds may.
  const name = tool.commonName ?? tool.name;
  if (tool.kind === "other" && READING_TOOLS.test(name) && !WRITING_TOOLS.test(name)) return;
  const writing = effects.reaches.filter(({ kind, run }) => kind === "write" && !run?.remote);
  const losing = writing.filter((reach) => reach.loses && !onlyEdits(tool, reach));
  const writes = pathsWithin(root, writing);
  const runs = effects.runs.filter(({ remote }) => !remote);
  const mayChange = writes.length > 0 || tool.kind === "other" || tool.dialect !== undefined ||
    effects.problems.size > 0 || writing.some(({ path }) => !isKnown(path)) ||
    !runs.every(onlyReads);
  if (!mayChange) return;
  const vague = losing.filter(({ path }) => !isKnown(path));
  const folders = vague.filter(takesIgnored).map(({ path }) => knownFolderOf(path));
  return {
    writes,
    loses: pathsWithin(root, [...losing, { paths: folders }]).filter((path) => statOf(path)),
    discards: vague.some(({ path }) => isFloating(path) || isWithin(root, knownFolderOf(path))),
  };
}

function pathsWithin(root: string, reaches: { paths: string[] }[]): string[] {
  if (reaches.every(({ paths }) => paths.length === 0)) return [];
  const real = realPathOf(root) ?? root;
  const paths = reaches.flatMap(({ paths }) => paths)
    .filter((path) => isKnown(path) && !isGlob(path))
    .map((path) => isWithin(real, path) ? `${root}${path.slice(real.length)}` : path)
    .filter((path) => isWithin(root, path) && !/^\.git(\/|$)/.test(shortenPath(root, path)));
  return [...new Set(paths)];
}

function knownFolderOf(path: string): string {
  return dirname(`${path.slice(0, path.search(/[\ufdd0-\ufdd6]/))}x`);
}

// Whether a removal of files that the program picks can reach those that git ignores.
function takesIgnored({ path, loses, run }: Reach): boolean {
  if (isFloating(path)) return false;
  if (run?.name !== "git") return loses === "removed";
  return /\b(clean|stash)\b/.test(run.args.join(" ")) && GIT_WITH_IGNORED.test(run.args.join(" "));
}

// A file tool that puts no text in the place of other text writes the file anew, or deletes it.
function onlyEdits({ edits = [] }: ToolCall, { path }: Reach): boolean {
  return edits.some((edit) => edit.path === path && edit.before !== undefined);
}

function onlyReads({ name, args }: Run): boolean {
  if (name === "git") {
    const [, subcommand, rest] = GIT_SUBCOMMAND.exec(args.join(" "))!;
    return GIT_READERS.test(subcommand) && !rest.includes("--output") ||
      /^(stash|worktree)$/.test(subcommand) && /^(list|show)\b/.test(rest);
  }
  const unless = lookUp(READERS, name);
  return unless === true || unless?.test(args.join(" ")) === false;
}
