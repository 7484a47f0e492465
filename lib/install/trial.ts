import { DATA_FOLDER } from "../project/layout.ts";
import { readLog } from "../project/log.ts";
import { lastFired } from "../project/presence.ts";
import type { EventName } from "../protocol/events.ts";
import type { HostSetup } from "../protocol/host_setup.ts";
import { withTempFolder } from "../system/temp_folder.ts";
import { oneLine } from "../text/plain.ts";

const TRIAL_TIMEOUT_MS = 60_000;

/** What an entry printed. */
export interface Output {
  stdout: string;
  stderr: string;
}

/** Runs an entry's command through the shell. Entries hide stderr from the host, but not here. */
export async function runEntry(
  root: string,
  command: string,
  stdin: string,
  env: Record<string, string>,
): Promise<Output> {
  const child = new Deno.Command("sh", {
    args: ["-c", command.replace("; } 2>/dev/null", "; }")],
    cwd: root,
    env: { ...env, NO_COLOR: "1", RUST_BACKTRACE: "0" },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
    signal: AbortSignal.timeout(TRIAL_TIMEOUT_MS),
  }).spawn();
  const input = ReadableStream.from([new TextEncoder().encode(stdin)]);
  // An entry that cannot start leaves its stdin unread.
  const [{ stdout, stderr }] = await Promise.all([
    child.output(),
    input.pipeTo(child.stdin).catch(() => {}),
  ]);
  const decoder = new TextDecoder();
  return { stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/**
 * Fires an entry as its host would, with a sample payload and a scratch data folder.
 * Returns what went wrong, or undefined if the script ran and logged no error.
 */
export function tryEntry(
  root: string,
  setup: HostSetup,
  event: EventName,
  command: string,
): Promise<string | undefined> {
  return withTempFolder(async (scratch) => {
    const { payload, env } = setup.sample(event, root);
    const trialEnv = { ...env, HOOKTALK_SCRATCH: scratch, HOOKTALK_DISABLE: "" };
    const { stderr } = await runEntry(root, command, JSON.stringify(payload), trialEnv);
    const project = { root, kitRoot: root, dataFolder: `${scratch}/${DATA_FOLDER}` };
    const error = readLog(project).find((record) => record.kind === "error");
    if (error) return `it failed: ${oneLine(error.message)}`;
    if (lastFired(project, setup.name, event) !== undefined) return undefined;
    return `it did not start: ${oneLine(stderr, 300) || "Deno was not found"}`;
  });
}
