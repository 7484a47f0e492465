// Finds the files that git calls unchanged, although their bytes on disk are not those it holds.

import { envValue, homeFolder } from "../../../base/system/env.ts";
import { readText } from "../../../base/system/files.ts";
import { asFields, fieldsOf, inRepo, inStore } from "./git.ts";
import { folderOf } from "./select.ts";
import type { Store } from "./store.ts";

const FILTERS = /\s(filter|working-tree-encoding)=|^\[attr\]/m;
const RESIZES = /\s(text|eol|crlf|ident)\b/;
const MOST_FOLDERS = 200;

/** Where files may be converted, and whether by more than their line endings. */
export interface Suspicion {
  folders: string[];
  isFiltered: boolean;
}

/** Reads the settings and attributes of a checkout, given the `listing` of its index. */
export function suspectFolders(
  { root, commonFolder }: Store,
  config: Map<string, string>,
  listing: string,
): Suspicion {
  if (config.has("core.attributesfile")) return { folders: ["."], isFiltered: true };
  const own = `${envValue("XDG_CONFIG_HOME") ?? `${homeFolder()}/.config`}/git/attributes`;
  const nested = [...listing.matchAll(/\/\.gitattributes\0/g)].map(({ index }) =>
    folderOf(`${listing.slice(listing.lastIndexOf("\t", index) + 1, index)}/name`)
  );
  const rules = [
    ...[own, `${commonFolder}/info/attributes`, `${root}/.gitattributes`].map((
      file,
    ) => [".", file]),
    ...nested.map((folder) => [folder, `${root}/${folder}.gitattributes`]),
  ].map(([folder, file]) => ({ folder, text: readText(file) ?? "" }))
    .filter(({ text }) => FILTERS.test(text) || RESIZES.test(text));
  const isAll = (config.get("core.autocrlf") ?? "false") !== "false" || rules.length > MOST_FOLDERS;
  return {
    folders: isAll ? ["."] : rules.map(({ folder }) => folder),
    isFiltered: rules.some(({ text }) => FILTERS.test(text)),
  };
}

/** The converted files of an index. Line endings change a file's size, but a filter need not. */
export async function convertedIn(
  store: Store,
  index: string,
  { folders, isFiltered }: Suspicion,
): Promise<string[]> {
  if (folders.length === 0) return [];
  const listing = [
    "ls-files",
    "-s",
    "-z",
    "--debug",
    "--",
    ...folders.map((f) => `:(literal)${f}`),
  ];
  const { stdout } = await inStore(store, listing, { index, borrow: true });
  const entries = [...stdout.matchAll(/^1[02]\d+ (\w+) \d\t([^\0]+)\0[^]*?size: (\d+).*\n/gm)];
  if (entries.length === 0) return [];
  const [sizes, attributes] = await Promise.all([
    inStore(store, ["cat-file", "--batch-check=%(objectsize)", "--buffer"], {
      stdin: entries.map(([, id]) => `${id}\n`).join(""),
      borrow: true,
    }).then(({ stdout }) => stdout.split("\n")),
    isFiltered
      ? inRepo(store, ["check-attr", "-z", "--stdin", "filter", "working-tree-encoding"], {
        stdin: asFields(entries.map(([, , path]) => path)),
      }).then(fieldsOf)
      : undefined,
  ]);
  const hasFilter = (at: number) =>
    attributes && [2, 5].some((field) => !/^un(specified|set)$/.test(attributes[at * 6 + field]));
  return entries.filter(([, , , size], at) => size !== sizes[at] || hasFilter(at))
    .map(([, , path]) => path);
}
