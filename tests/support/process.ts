export interface RunOptions {
  cwd?: string;
  /** The whole environment. Without it, this process's own is passed on. */
  env?: Record<string, string>;
  stdin?: string | Uint8Array;
}

export async function run([program, ...args]: string[], { cwd, env, stdin = "" }: RunOptions = {}) {
  const child = new Deno.Command(program, {
    args,
    cwd,
    env,
    clearEnv: env !== undefined,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const bytes = typeof stdin === "string" ? new TextEncoder().encode(stdin) : stdin;
  // A program may end without reading its input.
  const fed = ReadableStream.from([bytes]).pipeTo(child.stdin).catch(() => {});
  const [{ code, stdout, stderr }] = await Promise.all([child.output(), fed]);
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

export async function mustRun(command: string[], options: RunOptions = {}) {
  const result = await run(command, options);
  if (result.code === 0) return result.stdout;
  throw new Error(`${command.join(" ")} exited ${result.code}:\n${result.stdout}${result.stderr}`);
}
