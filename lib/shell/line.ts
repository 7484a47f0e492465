import { analyse } from "./analyse.ts";
import type { Disk } from "./disk.ts";
import type { Folders } from "./folders.ts";
import { accessesOf } from "./programs/accesses.ts";
import type { Access, Run } from "./programs/run.ts";

/** What a command line would run, read and write. */
export function readLine(
  line: string,
  cwd: string,
  folders: Folders,
  disk: Disk,
): { runs: Run[]; accesses: Access[]; problems: Set<string> } {
  const { runs, redirections, problems } = analyse(line, cwd, folders);
  return {
    runs,
    problems,
    accesses: [...redirections, ...runs.flatMap((run) => accessesOf(run, disk))],
  };
}
