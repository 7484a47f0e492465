const PATIENCE_MS = 5000;

function command(folder: string, args: string[], signal?: AbortSignal): Deno.Command {
  // With `--allow-run=git`, Deno refuses to pass on variables that load libraries.
  const env = Object.entries(Deno.env.toObject()).filter(([name]) => !/^(LD|DYLD)_/.test(name));
  return new Deno.Command("git", {
    // Optional locks can collide with the agent's own commit.
    args: ["--no-optional-locks", "-c", "core.quotePath=false", ...args],
    cwd: folder,
    clearEnv: true,
    env: Object.fromEntries(env),
    stdin: "null",
    stdout: "piped",
    stderr: "null",
    signal,
  });
}

function printed({ success, stdout }: Deno.CommandOutput): string | undefined {
  return success ? new TextDecoder().decode(stdout) : undefined;
}

/**
 * Runs git in a folder and returns what it printed. Undefined if git is missing, not permitted
 * or fails. Starting a process is slow: prompts and tool calls read cached facts instead.
 */
export function git(folder: string, ...args: string[]): string | undefined {
  try {
    return printed(command(folder, args).outputSync());
  } catch {
    return undefined;
  }
}

/** Like `git`, for work that grows with the repo: several can run at once, for 5 seconds at most. */
export async function gitInTime(folder: string, ...args: string[]): Promise<string | undefined> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
  // A child of git can keep the pipe open after git itself has been stopped.
  const late = new Promise<undefined>((resolve) => stop.signal.onabort = () => resolve(undefined));
  try {
    return await Promise.race([command(folder, args, stop.signal).output().then(printed), late]);
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** The uncommitted paths below a folder, each after git's status code: "M src/main.ts". */
export async function uncommittedFiles(folder: string): Promise<string[] | undefined> {
  const status = await gitInTime(
    folder,
    ...["-c", "color.status=false", "-c", "status.relativePaths=true", "status", "--short"],
    ...[
      "--no-branch",
      "--no-renames",
      "--untracked-files=normal",
      "--ignore-submodules=dirty",
      ".",
    ],
  );
  return status?.split("\n").filter(Boolean).map((line) =>
    `${line.slice(0, 2).trim()} ${line.slice(3)}`
  );
}
