import { hashOf } from "../../base/text/hash.ts";
import type { Project } from "../../core/project/project.ts";
import { readState, type StateFile } from "../../core/state/state.ts";
import { asOf, ONCE, type Source } from "./source.ts";

/** A map of the repo, and when it was made. */
export interface RepoMap {
  at: number;
  lines: string[];
}

/** Where the latest map of a checkout is kept, for the events at which git may not run. */
export function mapFile(project: Project): StateFile<RepoMap> {
  return { name: `maps/${hashOf(project.root)}/map`, initial: () => ({ at: 0, lines: [] }) };
}

/** The map of the repo as a source: the one given, or else the stored one. */
export function mapSource(project: Project, map?: RepoMap): Source {
  const read = () => {
    const { at, lines } = map ?? readState(project, mapFile(project));
    return {
      title: asOf("Repo map", at),
      entries: lines.map((line) => ({ headings: [], gap: "\n", text: `- ${line}` })),
    };
  };
  return { key: "map", stamp: ONCE, share: 0.15, read };
}
