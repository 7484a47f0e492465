import { logError } from "../state/log.ts";
import type { Project } from "../project/project.ts";
import type { EventName, HookEvent, ToolKind } from "./events.ts";
import type { MessageAt } from "./patterns.ts";

/** What a feature returns: a message, several, or nothing. */
export type Reply<E extends EventName> = MessageAt<E> | MessageAt<E>[] | undefined | void;

/** One job at an event: an event in, messages out. */
export type Feature<E extends EventName> = (
  event: HookEvent<E>,
  project: Project,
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
  /** What the host shows while it runs. */
  statusMessage?: string;
  /** The Deno permissions that it needs. */
  permissions?: Permissions;
}

/** A script: its declaration, and the features that run in order. One that fails stops no other. */
export interface Hook<E extends EventName = EventName> extends Declaration<E> {
  /** What happens at the event. */
  run: Feature<NoInfer<E>> | Feature<NoInfer<E>>[];
}

/** The timeout, in seconds, of a script that declares none. */
export const DEFAULT_TIMEOUT = 10;

/** Declares a hook. The event decides which fields it gets and which patterns it may return. */
export function defineHook<E extends EventName>(hook: Hook<E>): Hook<E> {
  return hook;
}

/** Marks a feature at PreToolUse as no gate: if it fails, that is logged and the call goes on. */
export function bestEffort<E extends EventName>(feature: Feature<E>): Feature<E> {
  return async (event, project) => {
    try {
      return await feature(event, project);
    } catch (error) {
      logError(project, `${event.name}: ${feature.name}`, error);
    }
  };
}
