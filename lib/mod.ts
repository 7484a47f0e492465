/**
 * What a hook script needs: the patterns, `defineHook` and `runHook`; and `testHook` for its test.
 *
 * Importing this module sends `console.log` to stderr, since stdout belongs to the answer.
 *
 * @module
 */

import { divertConsole } from "./core/runner/stray_output.ts";

divertConsole();

export { type TestEvent, testHook } from "./core/runner/test_hook.ts";
export type { Project } from "./core/project/project.ts";
export type {
  EventBase,
  EventFields,
  EventName,
  HookEvent,
  ToolCall,
  ToolKind,
} from "./core/protocol/events.ts";
export { bestEffort, defineHook } from "./core/protocol/hook.ts";
export type { Declaration, Feature, Hook, Permissions, Reply } from "./core/protocol/hook.ts";
export * from "./core/protocol/patterns.ts";
export { runHook } from "./core/runner/runner.ts";
