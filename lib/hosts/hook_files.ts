import { claudeHookFiles } from "./claude/files.ts";
import { codexHookFiles } from "./codex/files.ts";
import { copilotHookFiles } from "./copilot/files.ts";
import { geminiHookFiles } from "./gemini/files.ts";

/**
 * The files and folders that hold any host's hooks or can switch them off. A relative path counts
 * in every checkout of the project.
 */
export function hookFiles(): string[] {
  return [claudeHookFiles, codexHookFiles, geminiHookFiles, copilotHookFiles]
    .flatMap((list) => list()).filter((path) => path !== undefined);
}
