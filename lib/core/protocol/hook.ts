import { pathOfUrl, shortenPath } from "../../base/system/paths.ts";
import { cliCommand } from "../project/cli_command.ts";
import type { Project } from "../project/project.ts";
import { logError } from "../state/log.ts";
import type { EventName, HookEvent, ToolKind } from "./events.ts";
import type { MessageAt } from "./patterns.ts";

/** What a feature returns: a message, several, or nothing. */
export type Reply<E extends EventName> = MessageAt<E> | MessageAt<E>[] | undefined | void;

/** What a feature is told about the run that it is part of. */
export interface Running {
  /** Fires when the hook's time is up. Pass it to anything that can be cancelled. */
  readonly signal: AbortSignal;
  /** The milliseconds until the hook must answer. */
  timeLeft(): number;
  /** Whether an earlier feature has stopped the call, so that slow work would only delay that. */
  readonly isDenied: boolean;
}

/** One job at an event: an event in, messages out. */
export type Feature<E extends EventName> = (
  event: HookEvent<E>,
  project: Project,
) => Reply<E> | Promise<Reply<E>>;

/** A feature that also takes what it is told about the run. Every `Feature` is one. */
export type TimedFeature<E extends EventName> = (
  event: HookEvent<E>,
  project: Project,
  running: Running,
) => Reply<E> | Promise<Reply<E>>;

/** What a script may do beyond reading files and the environment and writing `.hooktalk/`. */
export interface Permissions {
  /** The programs that it runs, or "any". */
  run?: string[] | "any";
  /** The system information that it reads, by Deno's names, such as "statfs". */
  sys?: string[];
  /** Further paths that it writes, relative to the main checkout. */
  write?: string[];
}

/** What the installer needs to know about a script. */
export interface Declaration<E extends EventName = EventName> {
  /** The event that runs the script. */
  event: E;
  /** At tool events, the kinds of tool that run it. Defaults to all. */
  tools?: ToolKind[];
  /** A matcher in the host's own terms, used in place of `tools`. */
  matcher?: string;
  /** Seconds before the host gives up on it. Defaults to 10. */
  timeout?: number;
  /**
   * For work whose length the config decides: the seconds that its entry asks of the host instead,
   * and tells the script. Under an entry that tells it nothing, `timeout` holds.
   */
  ceiling?: number;
  /** What the host shows while it runs. */
  statusMessage?: string;
  /** The Deno permissions that it needs. */
  permissions?: Permissions;
}

/** A script: its declaration, and the features that run in order. One that fails stops no other. */
export interface Hook<E extends EventName = EventName> extends Declaration<E> {
  /** What happens at the event. */
  run: TimedFeature<NoInfer<E>> | TimedFeature<NoInfer<E>>[];
}

/** The timeout, in seconds, of a script that declares none. */
export const DEFAULT_TIMEOUT = 10;

/** Declares a hook. The event decides which fields it gets and which patterns it may return. */
export function defineHook<E extends EventName>(hook: Hook<E>): Hook<E> {
  return hook;
}

/** Marks a feature at PreToolUse as no gate: if it fails, that is logged and the call goes on. */
export function bestEffort<E extends EventName>(
  feature: TimedFeature<E>,
): TimedFeature<E> & Feature<E> {
  const guarded: Feature<E> = async (event, project, running?: Running) => {
    try {
      return await feature(event, project, running!);
    } catch (error) {
      logError(project, `${event.name}: ${feature.name}`, withPermissionFix(error, project));
    }
  };
  return Object.defineProperties(guarded, {
    name: { value: feature.name },
    isBestEffort: { value: true },
  });
}

/** A step that only imports what later ones will need. It is spared the cost of a deadline. */
export function loading<E extends EventName>(
  load: (event: HookEvent<E>) => Promise<unknown> | undefined,
): TimedFeature<E> {
  // The step that needs the code meets the same failure, and answers for it.
  const step = (event: HookEvent<E>) => load(event)?.then(() => {}, () => {});
  return Object.assign(step, { isLoading: true });
}

/** A feature with what it needs from another one, which only an event's script may hand it. */
export function given<Event, Help, Result>(
  feature: (event: Event, project: Project, help: Help, running: Running) => Result,
  help: Help,
): (event: Event, project: Project, running: Running) => Result {
  const connected = (event: Event, project: Project, running: Running) =>
    feature(event, project, help, running);
  // The log names a feature that fails.
  return Object.defineProperty(connected, "name", { value: feature.name });
}

/**
 * A refused permission as the hook's author can mend it, since Deno's own advice is a flag that
 * nobody types here. Any other error stays as it is.
 */
export function withPermissionFix(error: unknown, project: Project): unknown {
  if (!(error instanceof Deno.errors.NotCapable)) return error;
  const file = shortenPath(project.kitRoot, pathOfUrl(Deno.mainModule));
  const kind = /--allow-(\w+)/.exec(error.message)?.[1] ?? "";
  const fix = ["run", "write", "sys"].includes(kind)
    ? `List it under permissions.${kind} in that file, then run: ${
      cliCommand(project, project.kitRoot)
    } sync`
    : "No hook is given that. Have a program under permissions.run do it";
  const message = `${file}: ${
    error.message.replace(/[,.] (run again|Alternatively).*/s, "")
  }. ${fix}`;
  return Object.assign(new Error(message), { stack: error.stack });
}
