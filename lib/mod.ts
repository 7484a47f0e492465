/**
 * What a hook script needs: the patterns, `defineHook` and `runHook`; and `testHook` for its test.
 *
 * Importing this module sends `console.log` to stderr, since stdout belongs to the answer.
 *
 * @module
 */

import { divertConsole } from "./protocol/stray_output.ts";

divertConsole();

export { type TestEvent, testHook } from "./custom/test_hook.ts";
export type { Project } from "./project/project.ts";
export type {
  EventBase,
  EventFields,
  EventName,
  HookEvent,
  ToolCall,
  ToolKind,
} from "./protocol/events.ts";
export { bestEffort, defineHook } from "./protocol/hook.ts";
export type { Declaration, Feature, Hook, Permissions, Reply } from "./protocol/hook.ts";
export * from "./protocol/patterns.ts";
export { runHook } from "./protocol/runner.ts";
