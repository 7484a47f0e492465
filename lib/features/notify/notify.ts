import { readConfig } from "../../core/config/read.ts";
import { type Project, scratchFolder } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { basename } from "../../base/system/paths.ts";
import { SECOND } from "../../base/text/duration.ts";
import { excerptLine } from "../../base/text/excerpt.ts";
import { MESSAGE_ARGUMENT, notifySection } from "./config.ts";

const PATIENCE = 5 * SECOND;
const APPLE_SCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];

/** The command that shows a desktop notification on a system. Undefined if it has none. */
export function desktopCommand(os: string, title: string): string[] | undefined {
  if (os === "windows") return undefined;
  if (os !== "darwin") return ["notify-send", "--", title, MESSAGE_ARGUMENT];
  const script = APPLE_SCRIPT.flatMap((line) => ["-e", line]);
  return ["osascript", ...script, "--", title, MESSAGE_ARGUMENT];
}

/** Runs the configured notifiers. One that fails is reported at the next start. */
export async function runNotifier(
  event: HookEvent<"Notification">,
  project: Project,
): Promise<void> {
  const { desktop, command } = readConfig(project, notifySection);
  if (scratchFolder()) return;
  // A leading dash would make the message an option.
  const message = excerptLine(event.message, 500).replace(/^[-\s]+/, "") || "The agent is waiting";
  const title = excerptLine(basename(project.root), 80);
  const preset = desktop ? desktopCommand(Deno.build.os, title) : undefined;
  const commands = [preset, command].filter((words) => words !== undefined);
  const env = { HOOKTALK_NOTIFICATION: event.kind, HOOKTALK_PROJECT: project.root };
  const runs = commands.map((words) => run(words, message, { cwd: project.root, env }));
  const failure = (await Promise.allSettled(runs)).find((result) => result.status === "rejected");
  if (failure) throw failure.reason;
  if (desktop && !preset) {
    throw new Error('This system has no desktop preset. Set "notify.command"');
  }
}

async function run(words: string[], message: string, options: Deno.CommandOptions): Promise<void> {
  const [program, ...args] = words;
  const fail = (cause: string) =>
    new Error(`The notifier "${program}" ${cause}. Fix it, or change "notify" in the config`);
  const onStdin = !args.includes(MESSAGE_ARGUMENT);
  let child: Deno.ChildProcess;
  try {
    child = new Deno.Command(program, {
      ...options,
      args: args.map((word) => word === MESSAGE_ARGUMENT ? message : word),
      stdin: onStdin ? "piped" : "null",
      stdout: "null",
      stderr: "null",
    }).spawn();
  } catch (error) {
    throw fail(error instanceof Deno.errors.NotFound ? "was not found" : "cannot be started");
  }
  const timer = setTimeout(() => child.kill("SIGKILL"), PATIENCE);
  if (onStdin) {
    // A notifier need not read its input.
    await new Blob([`${message}\n`]).stream().pipeTo(child.stdin).catch(() => {});
  }
  const { success, code, signal } = await child.status;
  clearTimeout(timer);
  if (!success) throw fail(signal === "SIGKILL" ? "took over 5 seconds" : `exited with ${code}`);
}
