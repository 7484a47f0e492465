// The `hooks` block of one settings file.

import * as z from "zod/mini";
import type { SettingsProblem } from "../protocol/host_setup.ts";
import { claudeSetup } from "../providers/claude/setup.ts";
import { isRecord } from "../text/json.ts";
import { offerNames } from "../text/nearest.ts";
import { oneLine } from "../text/plain.ts";
import { describe } from "./answer.ts";
import { conditionProblem } from "./condition.ts";
import { type EventPayloads, isDispatched, RULES } from "./events.ts";
import { isBrokenMatcher } from "./matcher.ts";

const flag = z.optional(z.boolean());
const handlerSchema = z.object({
  type: z.literal("command"),
  command: z.string(),
  args: z.optional(z.array(z.string())),
  timeout: z.optional(z.number().check(z.positive())),
  if: z.optional(z.string()),
  shell: z.optional(z.string()),
  async: flag,
  asyncRewake: flag,
  onFailure: z.optional(z.string()),
});
const groupSchema = z.object({ matcher: z.optional(z.string()), hooks: z.array(z.unknown()) });

const OTHER_TYPES = ["http", "prompt", "agent", "mcp_tool"];

/** One command hook. */
export type Handler = z.infer<typeof handlerSchema> & {
  event: keyof EventPayloads;
  matcher?: string;
};

/**
 * A hook, or why it does not run as written. Claude Code refuses what is `malformed`, accepts but
 * never runs what is `dead`, and runs what is only `unsupported` here.
 */
export type Reading =
  | { kind: "hook"; handler: Handler }
  | { kind: "malformed" | "dead" | "unsupported"; path: Path; message: string };

type Path = SettingsProblem["path"];

/** Reads what a settings file lists under one event. */
export function readHandlers(event: string, groups: unknown): Reading[] {
  const path = ["hooks", event];
  const { events } = claudeSetup;
  if (!isDispatched(event)) {
    return events.includes(event)
      ? [{ kind: "unsupported", path, message: `The dispatcher does not fire ${event}.` }]
      : [{
        kind: "dead",
        path,
        message: `There is no event "${oneLine(event)}". ${offerNames(event, events)}`,
      }];
  }
  if (!Array.isArray(groups)) return malformed(path, `Make "${event}" a list, in [ and ].`);
  return groups.flatMap((group, at) => readGroup(event, group, [...path, at]));
}

function malformed(path: Path, message: string): Reading[] {
  return [{ kind: "malformed", path, message }];
}

function readGroup(event: Handler["event"], raw: unknown, path: Path): Reading[] {
  const { data } = z.safeParse(groupSchema, raw);
  if (!data) return malformed(path, 'Write it as {"matcher": "...", "hooks": [...]}.');
  const { matcher, hooks } = data;
  const readings = hooks.flatMap((it, at) => readHook(event, matcher, it, [...path, "hooks", at]));
  if (matcher && RULES[event].subject && isBrokenMatcher(matcher)) {
    const message = "This is not a valid pattern, so it matches nothing.";
    readings.push({ kind: "dead", path: [...path, "matcher"], message });
  }
  return readings;
}

function readHook(
  event: Handler["event"],
  matcher: string | undefined,
  hook: unknown,
  path: Path,
): Reading[] {
  if (!isRecord(hook)) return malformed(path, "Make it an object.");
  const unsupported = (what: string): Reading[] => [
    { kind: "unsupported", path, message: `The dispatcher runs no ${what}.` },
  ];
  if (OTHER_TYPES.includes(String(hook.type))) return unsupported(`hooks of type "${hook.type}"`);
  const { data, error } = z.safeParse(handlerSchema, hook);
  if (!data) return malformed(path, `${describe(error)}.`);
  if (data.shell === "powershell") return unsupported("PowerShell hooks");
  const problem = data.if && conditionProblem(data.if, RULES[event].subject === "tool_name");
  return [
    { kind: "hook", handler: { ...data, event, matcher } },
    ...problem ? [{ ...problem, path: [...path, "if"] }] : [],
  ];
}
