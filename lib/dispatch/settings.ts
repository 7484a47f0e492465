import * as z from "zod/mini";
import { mainCheckoutOf } from "../project/project.ts";
import type { SettingsProblem } from "../protocol/host_setup.ts";
import { claudeSetup } from "../providers/claude/setup.ts";
import { claudeHome } from "../providers/claude/transcripts.ts";
import { statOf } from "../system/files.ts";
import { findUp, resolvePath, shortenPath } from "../system/paths.ts";
import { isRecord, recordOf } from "../text/json.ts";
import { offerNames } from "../text/nearest.ts";
import { oneLine } from "../text/plain.ts";
import { describe } from "./answer.ts";
import { conditionProblem } from "./condition.ts";
import { type EventPayloads, isDispatched, RULES } from "./events.ts";
import { isBrokenMatcher } from "./matcher.ts";
import { readSettings } from "./settings_text.ts";

const flag = z.optional(z.boolean());
const handlerSchema = z.object({
  type: z.literal("command"),
  command: z.string(),
  args: z.optional(z.array(z.string())),
  timeout: z.optional(z.number().check(z.positive())),
  if: z.optional(z.string()),
  async: flag,
  asyncRewake: flag,
  onFailure: z.optional(z.string()),
});
const groupSchema = z.object({ matcher: z.optional(z.string()), hooks: z.array(z.unknown()) });

/** One command hook. */
export type Handler = z.infer<typeof handlerSchema> & {
  event: keyof EventPayloads;
  matcher?: string;
};

/** The settings files of a session, merged. */
export interface Settings {
  handlers: Handler[];
  env: Record<string, string>;
  /** `fatal` marks what Claude Code would not run either. */
  problems: { message: string; fatal: boolean }[];
}

type Path = SettingsProblem["path"];
type Report = (path: Path, message: string, fatal?: boolean) => undefined;

const OTHER_TYPES = ["http", "prompt", "agent", "mcp_tool"];

/** The settings files of a repo that Claude Code loads when it starts in a folder, weakest first. */
export function projectSettingsFiles(projectDir: string): string[] {
  const checkout = findUp(projectDir, (folder) => statOf(`${folder}/.git`) !== undefined);
  const locals = [mainCheckoutOf(checkout ?? projectDir), projectDir]
    .map((folder) => `${folder}/.claude/settings.local.json`);
  return [`${projectDir}/.claude/settings.json`, ...locals];
}

/** The user's settings file, and then the project's. */
export function defaultSettingsFiles(projectDir: string): string[] {
  const home = claudeHome();
  return [...home ? [`${home}/settings.json`] : [], ...projectSettingsFiles(projectDir)];
}

/** Loads and merges settings files. Whatever in them will not run is among the problems. */
export function loadSettings(files: string[], projectDir: string): Settings {
  const merged: Settings = { handlers: [], env: {}, problems: [] };
  let disabledAt: string | undefined;
  for (const path of new Set(files.map((file) => resolvePath(projectDir, file)))) {
    const { settings, discards, lineOf } = readSettings(path);
    const place = (line: number) => `${shortenPath(projectDir, path)}:${line}`;
    const note = (line: number, message: string, fatal: boolean): undefined => {
      merged.problems.push({ message: `${place(line)}: ${message}`, fatal });
    };
    const report: Report = (at, message, fatal = true) => note(lineOf(at), message, fatal);

    for (const { line, message } of discards) note(line, message, true);
    for (const [event, groups] of Object.entries(recordOf(settings.hooks))) {
      merged.handlers.push(...handlersOf(event, groups, report));
    }
    for (const [name, value] of Object.entries(recordOf(settings.env))) {
      merged.env[name] = String(value);
    }
    if (Object.values(recordOf(settings.enabledPlugins)).some(Boolean)) {
      report(["enabledPlugins"], "The dispatcher does not load the hooks of plugins.", false);
    }
    if (typeof settings.disableAllHooks === "boolean") {
      disabledAt = settings.disableAllHooks ? place(lineOf(["disableAllHooks"])) : undefined;
    }
  }
  if (disabledAt === undefined) return merged;
  const message = `${disabledAt}: No hook runs while "disableAllHooks" is true.`;
  return { ...merged, handlers: [], problems: [...merged.problems, { message, fatal: true }] };
}

function handlersOf(event: string, groups: unknown, report: Report): Handler[] {
  const path = ["hooks", event];
  if (!isDispatched(event)) {
    const { events } = claudeSetup;
    if (events.includes(event)) report(path, `The dispatcher does not fire ${event}.`, false);
    else report(path, `There is no event "${oneLine(event)}". ${offerNames(event, events)}`);
    return [];
  }
  if (!Array.isArray(groups)) {
    report(path, `These hooks do not run. Make "${event}" a list, in [ and ].`);
    return [];
  }
  return groups.flatMap((raw, at) => {
    const { data: group } = z.safeParse(groupSchema, raw);
    if (!group) {
      report([...path, at], 'This does not run. Write it as {"matcher": "...", "hooks": [...]}.');
      return [];
    }
    const { matcher, hooks } = group;
    if (matcher && RULES[event].subject && isBrokenMatcher(matcher)) {
      report([...path, at, "matcher"], "This is not a valid pattern, so it matches nothing.");
    }
    return hooks.flatMap((hook, index) => {
      const handler = handlerOf(event, hook, [...path, at, "hooks", index], report);
      return handler ? [{ ...handler, event, matcher }] : [];
    });
  });
}

function handlerOf(event: keyof EventPayloads, hook: unknown, path: Path, report: Report) {
  if (!isRecord(hook)) return report(path, "This hook does not run. Make it an object.");
  if (OTHER_TYPES.includes(String(hook.type))) {
    return report(path, `The dispatcher runs no hooks of type "${hook.type}".`, false);
  }
  const { data, error } = z.safeParse(handlerSchema, hook);
  if (!data) return report(path, `This hook does not run: ${describe(error)}.`);
  const problem = data.if && conditionProblem(data.if, RULES[event].subject === "tool_name");
  if (problem) report([...path, "if"], problem.message, problem.fatal);
  if (hook.shell === "powershell") {
    return report([...path, "shell"], "The dispatcher runs no PowerShell hooks.", false);
  }
  return data;
}
