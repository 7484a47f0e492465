import { dirname, shortenPath } from "../../../base/system/paths.ts";
import { shellQuote } from "../../../base/text/shell_quote.ts";
import { baselineOf, lockfileOf } from "../manifests.ts";
import type { Builtin } from "../reminder.ts";

/** The agent changed a manifest's dependencies, and its lockfile has not followed. */
export const lockfile: Builtin<object> = {
  id: "lockfile",
  help: "A manifest's dependencies changed and its lockfile did not.",
  pattern: "suggest",
  every: "session",
  title: "Stale Lockfile",
  text: "The dependencies in {manifest} changed, but {lockfile} did not.",
  placeholders: ["manifest", "lockfile"],
  options: () => ({}),
  check: ({ event, project: { root }, progress }) =>
    Object.entries(progress.baselines).flatMap(([path, before]) => {
      const now = before?.edited && baselineOf(path, root);
      if (!now || now.dependencies === before.dependencies) return [];
      if (now.lockStamp !== before.lockStamp) {
        progress.baselines[path] = now;
        return [];
      }
      const lock = lockfileOf(path, root)!;
      const folder = shortenPath(event.cwd, dirname(lock.path)).replace(/^-/, "./-");
      const manifest = shortenPath(root, path);
      return [{
        // Once for each state of the lockfile, however many edits follow.
        key: `${manifest}:${now.lockStamp}`,
        values: { manifest, lockfile: shortenPath(root, lock.path) },
        command: folder === "." ? lock.command : `cd ${shellQuote(folder)} && ${lock.command}`,
      }];
    }),
};
