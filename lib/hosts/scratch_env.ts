const HOST_HOMES = ["CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"];

/** Where every host has its own folder during a trial or a simulation. */
export function scratchHome(scratch: string): string {
  return `${scratch}/home`;
}

/**
 * The variables under which a hook keeps its data in `scratch`, and finds neither a real transcript
 * nor the user's own config.
 */
export function scratchEnv(scratch: string): Record<string, string> {
  const homes = HOST_HOMES.map((name) => [name, scratchHome(scratch)]);
  return { HOOKTALK_SCRATCH: scratch, ...Object.fromEntries(homes) };
}
