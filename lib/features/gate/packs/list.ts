import { LOADERS } from "./load.ts";
import type { PackListing, PackName } from "./mod.ts";

const SENDS = "sends statements that drop or empty a database, table or column.";

/** Loads all packs, and lists them with their summaries. */
export function listAll(summaries: Record<PackName, string>): Promise<PackListing[]> {
  return Promise.all((Object.keys(summaries) as PackName[]).map(async (name) => {
    const { TOOLS } = await LOADERS[name]();
    return {
      name,
      summary: summaries[name],
      programs: [...new Set(TOOLS.flatMap(({ programs }) => programs.split(" ")))],
      rows: TOOLS.flatMap(({ programs, rows }) =>
        rows.map((row) => ({
          programs: programs.split(" "),
          when: [row.when].flat().join(", or "),
          text: "text" in row ? row.text : SENDS,
        }))
      ),
    };
  }));
}
