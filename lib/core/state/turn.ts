import { prepareDataPath, PRIVATE_FILE } from "./data.ts";
import type { Project } from "../project/project.ts";
import { sessionStateName } from "./state.ts";

/**
 * Counts a typed prompt and returns its number in the session. The count is the size of a file
 * that grows by one byte, which needs no lock and costs far less than rewriting a state file.
 */
export function countPrompt(project: Project, sessionId: string): number {
  try {
    const path = prepareDataPath(project, `state/${sessionStateName(sessionId, "prompts")}`);
    Deno.writeTextFileSync(path, ".", { append: true, mode: PRIVATE_FILE });
    return Deno.statSync(path).size;
  } catch {
    // SessionStart tells the user when the data folder cannot be written.
    return 1;
  }
}
