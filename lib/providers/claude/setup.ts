import { EVENT_NAMES, type EventName } from "../../protocol/events.ts";
import { type Declaration, DEFAULT_TIMEOUT } from "../../protocol/hook.ts";
import type { HostSetup } from "../../protocol/host_setup.ts";
import { claudeSettingsProblems } from "./settings_problems.ts";
import { CLAUDE_TOOLS } from "./tools.ts";
import { claudeHome } from "./transcripts.ts";

const OTHER_EVENTS = `ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult
  FileChanged InstructionsLoaded Interrupt MessageDisplay PermissionDenied PermissionRequest
  PostModelSwitch PostToolBatch PostToolUseFailure PreModelSwitch PreSkillShellCommand Setup
  TaskCompleted TaskCreated TeammateIdle UserPromptExpansion WorktreeCreate WorktreeRemove`;
const OTHER_TOOLS = `Agent AskUserQuestion CronCreate CronDelete CronList EnterPlanMode
  EnterWorktree ExitPlanMode ExitWorktree Glob ListMcpResourcesTool LSP PowerShell
  ReadMcpResourceTool SendMessage Skill Task TaskCreate TaskGet TaskList TaskOutput TaskStop
  TaskUpdate TodoWrite ToolSearch WebFetch WebSearch`;

const SAMPLE_CALL = { tool_name: "Bash", tool_input: { command: "echo hello" } };
const SAMPLE_AGENT = { agent_id: "trial-agent", agent_type: "general-purpose" };
const SAMPLE_FIELDS: Partial<Record<EventName, object>> = {
  SessionStart: { source: "startup" },
  UserPromptSubmit: { prompt: "Hello" },
  PreToolUse: SAMPLE_CALL,
  PostToolUse: SAMPLE_CALL,
  SubagentStart: SAMPLE_AGENT,
  SubagentStop: SAMPLE_AGENT,
};

function matcherOf({ event, tools, matcher }: Declaration): string | undefined {
  if (matcher !== undefined) return matcher;
  if (event === "SessionStart") return "startup|resume|clear|compact|fork";
  if (!tools || tools.includes("other")) return undefined;
  return tools.flatMap((kind) => kind === "other" ? [] : CLAUDE_TOOLS[kind]).join("|");
}

/** How the kit is registered with Claude Code. */
export const claudeSetup: HostSetup = {
  name: "claude",
  label: "Claude Code",
  settingsFile: ".claude/settings.json",
  localSettingsFile: ".claude/settings.local.json",
  userSettingsFile: () => claudeHome()?.concat("/settings.json"),
  events: [...EVENT_NAMES, ...OTHER_EVENTS.split(/\s+/)],
  toolNames: [...Object.values(CLAUDE_TOOLS).flat(), ...OTHER_TOOLS.split(/\s+/)],
  timeoutUnit: "s",
  allowsComments: false,
  startFolder: '"${CLAUDE_PROJECT_DIR:-.}"',
  trustStep: "Start it in the repo's top folder and trust the folder when it asks. " +
    "Started in a subfolder, it ignores .claude/settings.json.",
  entry: (hook, command) => ({
    event: hook.event,
    matcher: matcherOf(hook),
    handler: {
      type: "command",
      command,
      timeout: hook.timeout ?? DEFAULT_TIMEOUT,
      statusMessage: hook.statusMessage,
    },
  }),
  problems: claudeSettingsProblems,
  sample: (event, root) => ({
    payload: { session_id: "trial", cwd: root, hook_event_name: event, ...SAMPLE_FIELDS[event] },
    env: { CLAUDE_PROJECT_DIR: root },
  }),
};
