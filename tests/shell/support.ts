import { effectsOf } from "../../lib/shell/effects.ts";
import { shown } from "../../lib/shell/value.ts";
import { assert } from "../support/assert.ts";

/** A project that is not on disk. */
export const DEV = { root: "/home/dev/project", home: "/home/dev", temps: ["/tmp"] };

export function effects(command: string, folders = DEV, dialect?: "powershell") {
  return effectsOf({ kind: "shell", command, dialect, cwd: folders.root, paths: [] }, folders);
}

/** A line's runs and accesses as text, such as "[make a] web$ rm -r x" and "removed x". */
export async function described(command: string, folders = DEV, dialect?: "powershell") {
  const { runs, reaches, problems } = await effects(command, folders, dialect);
  const short = (path: string) => path.replace(`${folders.root}/`, "").replace(folders.home, "~");
  return [
    ...runs.map(({ name, args, cwd, via, remote }) =>
      (via ? `[${via.join(" > ")}] ` : "") +
      (remote ? `${remote}: ` : cwd === folders.root ? "" : `${short(cwd)}$ `) +
      [name, ...args.map(short)].join(" ")
    ),
    ...reaches.map(({ kind, loses, path }) => `${loses ?? kind} ${short(path)}`),
    ...[...problems].map((problem) => `problem: ${problem}`),
  ].map(shown);
}

/**
 * Checks rows of a line and what must be among its effects. After "!" comes a text that nothing
 * but the line's first run may hold. No row may have a problem.
 */
export async function assertRows(rows: string[][], folders = DEV, dialect?: "powershell") {
  const wrong: string[] = [];
  for (const [line, ...expected] of rows) {
    const all = await described(line, folders, dialect);
    const isRight = [...expected, "!problem: "].every((text) =>
      text[0] === "!"
        ? all.slice(1).every((each) => !each.includes(text.slice(1)))
        : all.includes(text)
    );
    if (!isRight) wrong.push(`${line} => ${all.join(" ;; ")}`);
  }
  assert.ok(wrong.length === 0, wrong.join("\n"));
}
