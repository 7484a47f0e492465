// Deals the pieces of one bundle out to the installed files, so that each is there once.

import { CLI_MODULE, READ_AHEAD, SHARED_FILES, SHARED_FOLDER } from "./shared_files.ts";
import type { Files } from "./sources.ts";
import type { Piece, Pieces } from "./statements.ts";

/** What stands in the bundle for the dynamic import of a module, which it exports by `keyOf`. */
export const LAZY = "__hooktalkImport";

const LAZY_CALL = new RegExp(`${LAZY}\\(\\s*"(\\w+)"\\s*\\)`, "g");

/** A file that is run or imported from outside. */
export interface Door {
  name: string;
  /** The module whose statements it holds. They must be of no use to any other file. */
  source?: string;
  /** By the name that it exports, the name under which the bundle does. */
  exports: Record<string, string>;
}

/** The doors and the shared files, by name. `cli` is the export that is the command line. */
export function split(pieces: Pieces, doors: Door[], cli: string): Files {
  const pieceOf = (key: string) => pieces.byName.get(pieces.exports.get(key)!)!;
  const loadedBy = ({ code }: Piece) =>
    [...code.matchAll(LAZY_CALL)].map(([, key]) => pieceOf(key));
  const loadable = (keys: string[]) =>
    reachedFrom(keys.map(pieceOf), (piece) => [...piece.needs, ...loadedBy(piece)]);
  const forHooks = loadable(doors.flatMap(({ exports }) => Object.values(exports)));
  const live = forHooks.union(loadable([cli]));
  const all = pieces.all.filter((piece) => live.has(piece));

  const homes = new Map<Piece, string>();
  for (const { name, source } of doors) {
    for (const piece of all) if (piece.source === source) homes.set(piece, name);
  }
  // A file takes all that its seeds need and no earlier file has, so no import leads in a circle.
  for (const [name, seeds] of Object.entries(SHARED_FILES)) {
    const needed = [seeds].flat().map((seed) =>
      reachedFrom(
        all.filter((piece) => forHooks.has(piece) && seed.test(piece.source)),
        ({ needs }) => needs,
      )
    ).reduce((common, next) => common.intersection(next));
    for (const piece of needed) {
      if (!homes.has(piece)) homes.set(piece, `${SHARED_FOLDER}/${name}.mjs`);
    }
  }
  for (const piece of all) if (!homes.has(piece)) homes.set(piece, CLI_MODULE);
  // The command line runs as it is loaded, so all else must stand before it.
  all.sort((a, b) =>
    Number(a.source === pieceOf(cli).source) - Number(b.source === pieceOf(cli).source)
  );

  const exported = new Map<string, Set<string>>();
  const borrow = (name: string, into: string): string | undefined => {
    const home = homes.get(pieces.byName.get(name)!)!;
    if (home === into) return undefined;
    exported.set(home, (exported.get(home) ?? new Set<string>()).add(name));
    return into.includes("/") ? home.replace(SHARED_FOLDER, ".") : `./${home}`;
  };
  const names = new Set([...doors.map(({ name }) => name), ...homes.values()]);
  const texts = [...names].map((file) => {
    const own = all.filter((piece) => homes.get(piece) === file);
    const offered = Object.entries(doors.find(({ name }) => name === file)?.exports ?? {})
      .map(([name, key]) => ({ name, local: pieces.exports.get(key)! }));
    const used = new Set([
      ...own.flatMap(({ uses }) => [...uses]),
      ...offered.map(({ local }) => local),
    ]);
    const imports = Map.groupBy([...used].sort(), (name) => borrow(name, file));
    const loaded = new Set(imports.keys());
    // Asking Deno again for a file that it has loaded is not free.
    const imported = new Set<string>();
    const body = codeOf(own).replace(LAZY_CALL, (_, key) => {
      const name = pieces.exports.get(key)!;
      const from = borrow(name, file);
      // Deno reads every file that a literal names before the script starts, needed or not.
      if (from && !loaded.has(from)) {
        const path = READ_AHEAD[file] === from ? `"${from}"` : `String("${from}")`;
        imported.add(variableFor(from));
        return `(${variableFor(from)}??=import(${path})).then((file) => file.${name})`;
      }
      // Importing a file that is there already would still cost a turn of the event loop.
      if (!imports.get(from)?.includes(name)) imports.get(from)?.push(name);
      return `Promise.resolve(${name})`;
    });
    const head = [...imports].map(([from, names]) =>
      from ? `import ${listOf(names)} from "${from}";\n` : ""
    );
    if (imported.size > 0) head.push(`var ${[...imported].sort().join(",")};\n`);
    return { file, text: head.join("") + body, offered };
  });
  return new Map(texts.map(({ file, text, offered }) => {
    const own = offered.map(({ name, local }) => name === local ? name : `${local} as ${name}`);
    return [file, `${text}\nexport ${listOf([...own, ...exported.get(file) ?? []].sort())};\n`];
  }));
}

function variableFor(path: string): string {
  return `__${path.replace(/\W+/g, "_")}`;
}

function reachedFrom(start: Piece[], next: (piece: Piece) => Iterable<Piece>): Set<Piece> {
  const reached = new Set(start);
  for (const piece of reached) for (const other of next(piece)) reached.add(other);
  return reached;
}

function codeOf(pieces: Piece[]): string {
  return pieces.map(({ source, code }, at) =>
    source === pieces[at - 1]?.source ? code : `\n// ${source}\n${code}`
  ).join("");
}

// A line for each initial, so that one more name changes one line.
function listOf(names: string[]): string {
  if (names.length < 5) return `{ ${names.join(", ")} }`;
  const lines = Map.groupBy(names, (name) => name[0]).values().map((line) =>
    `\t${line.join(", ")},\n`
  );
  return `{\n${[...lines].join("")}}`;
}
