import { readText, statOf } from "../base/system/files.ts";
import { CONFIG_FILE, SCRIPTS_FOLDER } from "../core/project/layout.ts";
import { CONFIG_TEMPLATE, ignoreLocalConfig } from "./build/config_files.ts";
import type { Kit } from "./build/kit.ts";
import type { Change } from "./changes.ts";
import { checksum, MANIFEST_FILE, manifestOf, manifestText, readManifest } from "./manifest.ts";

/** The changes to the kit's own files, and those among them that replace somebody's edits. */
export interface KitChanges {
  changes: Change[];
  edited: Change[];
}

/** What it takes to put a kit into a repo, or without one to take it out. Other files stay. */
export function kitChanges(root: string, kit: Kit | undefined): KitChanges {
  const installed = readManifest(root)?.files ?? {};
  const changes: Change[] = [];
  const edited: Change[] = [];
  for (const path of new Set([...kit?.files.keys() ?? [], ...Object.keys(installed)])) {
    const change = changeOf(root, path, kit?.files.get(path));
    const { before, after } = change;
    if (before !== undefined && checksum(before) !== installed[path]) {
      const upstream = after === undefined ? undefined : checksum(after);
      // Source is there to be edited, so an edit stands until the kit's own copy changes.
      if (path.endsWith(".ts") && upstream === installed[path]) continue;
      if (upstream !== checksum(before)) edited.push(change);
    }
    changes.push({ ...change, executable: path === "cli.mjs" && after !== undefined });
  }
  changes.push(changeOf(root, MANIFEST_FILE, kit && manifestText(manifestOf(kit))));
  changes.push(ignoreLocalConfig(root, kit !== undefined));
  if (kit && !statOf(`${root}/${CONFIG_FILE}`)) {
    changes.push({ name: CONFIG_FILE, after: CONFIG_TEMPLATE });
  }
  return { changes, edited };
}

/** The change that gives a file of the scripts folder a text, or without one removes it. */
export function changeOf(root: string, path: string, after: string | undefined): Change {
  const name = `${SCRIPTS_FOLDER}/${path}`;
  return { name, before: readText(`${root}/${name}`), after };
}
