// What hooks call. Each decides from the raw config whether there is work, and only then loads it.

import { recordsOf } from "../../base/text/json.ts";
import { turnChanges } from "../../core/changes/mod.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { placesOf, type Project } from "../../core/project/project.ts";
import type { HookEvent, ToolCall } from "../../core/protocol/events.ts";
import type { Reply, Running } from "../../core/protocol/hook.ts";
import { effectsOf } from "../../shell/effects.ts";
import { commandsOf, workFor, type Written, writtenChecks } from "./matching.ts";
import { hasBroken } from "./standing.ts";

/** Whether the config has any check. */
export function hasChecks(project: Project): boolean {
  return recordsOf(readConfigFile(project).sections.checks).length > 0;
}

/** Denies a commit, a push or another command while one of its checks fails. */
export async function checkBeforeCall(
  event: HookEvent<"PreToolUse">,
  project: Project,
  running: Running,
): Promise<Reply<"PreToolUse">> {
  if (running.isDenied) return;
  if (event.agent && writtenChecks(project, "stop").length > 0) {
    await (await import("./at_stop.ts")).noteCall(event, project);
  }
  const checks = event.tool.kind === "shell"
    ? writtenChecks(project, "commit", "push", "command")
    : [];
  if (
    checks.length === 0 || !await mayBeDue(checks, event.tool, project)
  ) return;
  return (await import("./before_call.ts")).checkLine(event, project, running);
}

/** Runs the checks of a session's start. */
export async function checkAtStart(
  event: HookEvent<"SessionStart">,
  project: Project,
  running: Running,
): Promise<Reply<"SessionStart">> {
  if (event.source === "compact" || writtenChecks(project, "start").length === 0) return;
  return (await import("./occasions.ts")).checkStart(event, project, running);
}

/** Gives the agent the failures of the checks on the files that it has just edited. */
export async function checkAfterEdit(
  event: HookEvent<"PostToolUse">,
  project: Project,
  running: Running,
): Promise<Reply<"PostToolUse">> {
  const checks = writtenChecks(project, "edit");
  if (checks.length === 0 || event.tool.kind !== "edit" || event.result?.failed) return;
  const work = workFor(checks, event.tool.paths, project);
  if (!work) return;
  const { root, paths } = work;
  return (await import("./after_edit.ts")).checkEdit(paths, { event, project, root, running });
}

/** Sends the agent back while a check fails on the files that its turn has changed. */
export async function checkAtStop(
  event: HookEvent<"Stop" | "SubagentStop">,
  project: Project,
  running: Running,
): Promise<Reply<"SubagentStop">> {
  const isAlwaysDue = !event.agent && writtenChecks(project, "turn").length > 0;
  if (!isAlwaysDue && writtenChecks(project, "stop").length === 0) return;
  if (event.agent && (await import("./at_stop.ts")).hasOnlyRead(event, project)) return;
  const { files, state } = await turnChanges(event, project, running);
  if (!isAlwaysDue && files.length === 0 && !hasBroken({ project, event })) return;
  const scene = { event, project, running, tree: state?.tree };
  return (await import("./at_stop.ts")).checkTurn(files, scene);
}

async function mayBeDue(checks: Written[], tool: ToolCall, project: Project): Promise<boolean> {
  const { runs } = await effectsOf(tool, placesOf(project));
  if (
    runs.some(({ name, args }) => name === "git" && !/^(status|diff|log|show|add)$/.test(args[0]))
  ) return true;
  const patterns = checks.flatMap(commandsOf);
  if (patterns.length === 0) return false;
  const { matchesCommand } = await import("../../shell/programs/command_pattern.ts");
  return patterns.some((pattern) => runs.some((run) => matchesCommand(pattern, run)));
}
