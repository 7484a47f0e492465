import { isAmong, type Run } from "../../../shell/programs/run.ts";
import { isKnown } from "../../../shell/value.ts";
import { type Arguments, readArguments, withLastValues } from "./arguments.ts";
import type { Scene } from "./kinds.ts";
import { LOADERS } from "./load.ts";
import type { Loss, PackHit, Query, Tool } from "./pack.ts";
import { fits, valuesOf } from "./patterns.ts";
import type { Suspect } from "./programs.ts";

// Finding a target reads files. Past so many hits in a line, none counts as local.
const MOST_TARGETS = 25;

/** A hit, with the row that made it. */
export interface RowHit extends PackHit {
  row: Loss | Query;
}

/** Holds runs against the rows of their packs. A run has at most one hit in a pack. */
export async function checkSuspects(
  suspects: Suspect[],
  around: Omit<Scene, "run">,
): Promise<RowHit[]> {
  const hits: RowHit[] = [];
  for (const suspect of suspects) {
    const hit = await checkSuspect(
      suspect,
      { ...around, run: suspect.run },
      hits.length < MOST_TARGETS,
    );
    if (hit && (hit.run !== hits.at(-1)?.run || hit.pack !== hits.at(-1)?.pack)) hits.push(hit);
  }
  return hits;
}

async function checkSuspect(
  suspect: Suspect,
  scene: Scene,
  mayLook: boolean,
): Promise<RowHit | undefined> {
  const { pack, run, name, args: words } = suspect;
  const { TOOLS } = await LOADERS[pack]();
  for (const tool of TOOLS.filter(({ programs }) => isAmong(programs, name))) {
    const set = wordsInVariables(tool, run);
    const isOption = (word: string) => word[0] === "-";
    const args = readArguments([
      ...set.filter(isOption),
      ...words,
      ...set.filter((word) => !isOption(word)),
    ], tool);
    const final = withLastValues(args);
    if (asksForHelp(tool, words) || fits(tool.harmless, final, scene)) continue;
    for (const row of tool.rows) {
      if (!fits(row.when, args, scene) || fits(row.unless, final, scene)) continue;
      const dryRun = ("text" in row ? row.dryRun : undefined) ?? tool.dryRun;
      if (dryRun && isDryRun(dryRun, final, words)) return undefined;
      const { text, sent = [] } = "text" in row
        ? { text: row.text }
        : (await import("./queries/sent.ts")).lossSentBy(row, args, scene);
      if (!text) continue;
      const finder = row.target ?? tool.target;
      const reached = finder && mayLook
        ? await (await import("../targets/mod.ts")).reachedBy(finder, words, scene, sent)
        : undefined;
      if (reached?.isScratch) return undefined;
      const advice = dryRun && !text.includes("--dry-run") &&
        `Try it with ${dryRun.split("|")[0]} first.`;
      return {
        // A team that switches `sql` off means it for every client.
        pack: "text" in row ? pack : "sql",
        run,
        row,
        isLocal: reached?.isLocal,
        text: [text, advice, reached?.text].filter(Boolean).join(" "),
      };
    }
  }
}

function wordsInVariables({ variables = {} }: Tool, run: Run): string[] {
  return Object.entries(variables).flatMap(([name, word]) => {
    const value = run.variables?.has(`export ${name}`) && run.variables.get(name) || "";
    if (word.endsWith("=")) return value ? [word + value] : [];
    if (word) return /^(1|true)$/i.test(value) ? [`${word}=true`] : [];
    return value.split(/\s+/).filter((word) => word[0] === "-").map((word) =>
      word.includes("=") ? word : `${word}=true`
    );
  });
}

// After `--` the words are another program's, and `-h` before a word may well name a host.
function asksForHelp({ options = "", oneDash }: Tool, words: string[]): boolean {
  const own = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  return own.some((word, at) =>
    word === "--help" || word === "-help" && oneDash ||
    word === "-h" && !/(^| )h=?( |$)/.test(options) && (own[at + 1] ?? "-")[0] === "-"
  );
}

function isDryRun(names: string, args: Arguments, words: string[]): boolean {
  return valuesOf(names, args).length > 0 &&
    valuesOf(names.replace(/(^|\|)--?/g, "$1--no-"), args).length === 0 &&
    words.every((word) => isKnown(word) || !names.split("|").includes(word.split("=")[0]));
}
