// How each host runs a hook's command. tests/real_hosts/team_hooks_test.ts holds the hosts to this.

/** What the author of a hook has to know about a host. */
export interface HostHabits {
  /** The variables that name the project's folder. */
  projectVariables: string[];
  /** When hooks start outside the project's top folder. Undefined if they never do. */
  strays?: "after the agent's cd" | "when started in a subfolder";
  /** The events at which exit code 2 blocks and 1 does not. */
  guardEvents: string[];
}

/** The habits of each host, by its name. */
export const HOST_HABITS: Record<string, HostHabits> = {
  claude: {
    projectVariables: ["CLAUDE_PROJECT_DIR"],
    strays: "after the agent's cd",
    guardEvents: ["PreToolUse", "UserPromptSubmit", "Stop"],
  },
  codex: {
    projectVariables: [],
    strays: "when started in a subfolder",
    guardEvents: ["PreToolUse", "UserPromptSubmit", "Stop"],
  },
  gemini: {
    projectVariables: ["GEMINI_PROJECT_DIR", "CLAUDE_PROJECT_DIR"],
    guardEvents: ["BeforeTool", "BeforeAgent", "AfterAgent"],
  },
  // Here any failure before a call denies it.
  copilot: { projectVariables: ["COPILOT_PROJECT_DIR", "CLAUDE_PROJECT_DIR"], guardEvents: [] },
};

/** The field of the JSON on stdin that holds what a variable which no host sets was meant to. */
const INVENTED: [RegExp, string][] = [
  [
    /^(CLAUDE|CODEX|GEMINI|COPILOT)_(TOOL_(INPUT_)?|EDITED_)?FILE(_PATHS?|S)?$/,
    "tool_input.file_path",
  ],
  [/^(TOOL_(INPUT_)?FILE_PATH)$/i, "tool_input.file_path"],
  [/^(CLAUDE_(BASH_)?|(CLAUDE_)?TOOL_INPUT_)COMMAND$/i, "tool_input.command"],
  [/^((CLAUDE|CODEX|GEMINI|COPILOT)_)?TOOL_(INPUT(_\w+)?|ARGS)$/, "tool_input"],
  [/^((CLAUDE|CODEX|GEMINI|COPILOT)_)?TOOL_(OUTPUT|RESULT|RESPONSE)$/, "tool_response"],
  [/^((CLAUDE|CODEX|GEMINI|COPILOT)_)?TOOL_NAME$/, "tool_name"],
  [/^CLAUDE_(USER_)?PROMPT$/, "prompt"],
  [/^CLAUDE_NOTIFICATION$/, "message"],
];

/** The field of a hook's input that an invented variable stands for. Undefined for any other. */
export function fieldMeantBy(variable: string): string | undefined {
  return INVENTED.find(([names]) => names.test(variable))?.[1];
}
