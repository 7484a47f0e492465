import { messageOf } from "../system/errors.ts";
import { killTree } from "./kill_tree.ts";
import { within } from "./within.ts";

/** How much of each output stream is kept. The rest is read and dropped. */
export const OUTPUT_LIMIT = 4 * 2 ** 20;
// A child that the hook left behind can hold its pipes open for ever.
const PIPE_GRACE_MS = 500;

/** A program to run. */
export interface Launch {
  argv: string[];
  cwd: string;
  env: Record<string, string>;
  stdin: string;
  /** In seconds. Without it the program runs until it ends or the signal fires. */
  timeout?: number;
  signal?: AbortSignal;
  /** Whether this process may exit while the program runs. */
  background?: boolean;
}

/** How a program ended. */
export interface Exit {
  /** Undefined if it did not exit by itself. `failure` then says why. */
  code?: number;
  failure?: string;
  stdout: string;
  stderr: string;
}

/** Runs a program in a session of its own. It never throws. */
export async function runProcess(launch: Launch): Promise<Exit> {
  const { argv: [program, ...args], cwd, env, timeout, signal } = launch;
  const failed = (failure: string) => ({ failure, stdout: "", stderr: "" });
  if (signal?.aborted) return failed("Cancelled");
  let child: Deno.ChildProcess;
  try {
    const pipes = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
    child = new Deno.Command(program, { args, cwd, env, detached: true, ...pipes }).spawn();
  } catch (error) {
    return failed(messageOf(error));
  }
  const input = child.stdin.getWriter();
  // A hook need not read its input.
  input.write(new TextEncoder().encode(launch.stdin)).then(() => input.close()).catch(() => {});
  const streams = [collect(child.stdout), collect(child.stderr)];
  if (launch.background) child.unref();

  const cut = Promise.withResolvers<string>();
  const cancel = () => cut.resolve("Cancelled");
  signal?.addEventListener("abort", cancel);
  const ending = await within(
    Promise.race([child.status, cut.promise]),
    timeout && timeout * 1000,
  ) ?? `Timed out after ${timeout} s`;
  signal?.removeEventListener("abort", cancel);

  if (typeof ending === "string") await killTree(child);
  else await within(Promise.all(streams.map(({ ended }) => ended)), PIPE_GRACE_MS);
  input.abort().catch(() => {});
  const [stdout, stderr] = await Promise.all(streams.map(({ close }) => close()));
  if (typeof ending === "string") return failed(ending);
  if (ending.signal) return { failure: `Ended by ${ending.signal}`, stdout: "", stderr };
  return { code: ending.code, stdout, stderr };
}

function collect(stream: ReadableStream<Uint8Array>) {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let text = "";
  const read = async () => {
    for (let room = OUTPUT_LIMIT;;) {
      const { value } = await reader.read();
      if (!value) return;
      if (room > 0) text += decoder.decode(value.subarray(0, room), { stream: true });
      room -= value.length;
    }
  };
  const ended = read().catch(() => {});
  const close = async (): Promise<string> => {
    await reader.cancel().catch(() => {});
    return text + decoder.decode();
  };
  return { ended, close };
}
