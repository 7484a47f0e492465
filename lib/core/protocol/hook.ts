import { withPermissionFix } from "../project/permission_fix.ts";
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
