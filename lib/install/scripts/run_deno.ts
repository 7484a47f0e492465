import { spawnSync } from "node:child_process";

// The first keeps Deno away from any `package.json` of the user's.
const ENV = {
  DENO_NO_PACKAGE_JSON: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NO_COLOR: "1",
  RUST_BACKTRACE: "0",
};

/** What a program printed. */
export interface Output {
  stdout: string;
  stderr: string;
}

/** Runs this Deno again and collects its output. */
export async function runDeno(
  args: string[],
  cwd?: string,
): Promise<Output & { success: boolean }> {
  const result = await new Deno.Command(Deno.execPath(), { args, cwd, env: ENV, stdin: "null" })
    .output();
  const [stdout, stderr] = [result.stdout, result.stderr].map((out) =>
    new TextDecoder().decode(out)
  );
  return { success: result.success, stdout, stderr };
}

/** Runs this Deno on code that may never end, and waits for it at most `seconds`. */
export function runDenoWithin(seconds: number, args: string[]): Output {
  const { stdout, stderr, signal } = spawnSync(Deno.execPath(), args, {
    env: { ...Deno.env.toObject(), ...ENV },
    input: "",
    encoding: "utf8",
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  if (signal) return { stdout: "", stderr: `It did not finish loading within ${seconds} seconds` };
  return { stdout: stdout ?? "", stderr: stderr ?? "" };
}

/** Whether this Deno lies in the cache of npx, which puts none on the user's PATH. */
export function isFromNpx(): boolean {
  return /[/\\]_npx[/\\]/.test(Deno.execPath());
}
