/**
 * Runs git in a folder and returns what it printed. Undefined if git is missing, not permitted
 * or fails. Starting a process is slow: prompts and tool calls read cached facts instead.
 */
export function git(folder: string, ...args: string[]): string | undefined {
  try {
    // With `--allow-run=git`, Deno refuses to pass on variables that load libraries.
    const env = Object.entries(Deno.env.toObject()).filter(([name]) => !/^(LD|DYLD)_/.test(name));
    const { success, stdout } = new Deno.Command("git", {
      // Optional locks can collide with the agent's own commit.
      args: ["--no-optional-locks", "-c", "core.quotePath=false", ...args],
      cwd: folder,
      clearEnv: true,
      env: Object.fromEntries(env),
      stdin: "null",
      stderr: "null",
    }).outputSync();
    return success ? new TextDecoder().decode(stdout) : undefined;
  } catch {
    return undefined;
  }
}
