import { asFields, fieldsOf, inStore } from "./git.ts";
import type { Store } from "./store.ts";

/** A file or a link in a tree. */
export interface Entry {
  /** As git writes it: "100644", "100755", or "120000" for a link. */
  mode: string;
  id: string;
}

/** A path that two trees hold differently. A side that lacks it is undefined. */
export interface Difference {
  path: string;
  from?: Entry;
  to?: Entry;
}

/** How two trees differ. */
export async function differences(store: Store, from: string, to: string): Promise<Difference[]> {
  if (from === to) return [];
  const args = ["diff-tree", "-r", "-z", "--no-renames", "--no-abbrev", from, to];
  const fields = fieldsOf(await inStore(store, args, { borrow: true }));
  const entry = (mode: string, id: string) => mode === "000000" ? undefined : { mode, id };
  return fields.flatMap((field, at) => {
    if (at % 2 === 1) return [];
    const [fromMode, toMode, fromId, toId] = field.slice(1).split(" ");
    return [{ path: fields[at + 1], from: entry(fromMode, fromId), to: entry(toMode, toId) }];
  });
}

/** All that a tree holds, by path. */
export async function entriesOf(store: Store, tree: string): Promise<Map<string, Entry>> {
  const lines = fieldsOf(await inStore(store, ["ls-tree", "-r", "-z", tree], { borrow: true }));
  return new Map(lines.map((line) => {
    const tab = line.indexOf("\t");
    const [mode, , id] = line.slice(0, tab).split(" ");
    return [line.slice(tab + 1), { mode, id }];
  }));
}

/** Stores the files at these paths in an index, byte for byte. */
export async function addToIndex(store: Store, index: string, paths: string[]): Promise<void> {
  await updateIndex(store, index, ["--add", "--remove", "--replace"], paths);
}

/** Takes paths out of an index. */
export async function dropFromIndex(store: Store, index: string, paths: string[]): Promise<void> {
  await updateIndex(store, index, ["--force-remove"], paths);
}

/** Stores an index as a tree, and returns its id. */
export async function writeTree(store: Store, index: string, borrow = false): Promise<string> {
  return (await inStore(store, ["write-tree", "--missing-ok"], { index, borrow })).stdout.trim();
}

async function updateIndex(
  store: Store,
  index: string,
  how: string[],
  paths: string[],
): Promise<void> {
  if (paths.length === 0) return;
  await inStore(store, ["update-index", ...how, "-z", "--stdin"], {
    index,
    stdin: asFields(paths),
  });
}
