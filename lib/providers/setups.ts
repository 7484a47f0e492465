import type { HostSetup } from "../protocol/host_setup.ts";
import { claudeSetup } from "./claude/setup.ts";
import { codexSetup } from "./codex/setup.ts";
import { copilotSetup } from "./copilot/setup.ts";
import { geminiSetup } from "./gemini/setup.ts";

/** How the kit is registered with each host. */
export const HOST_SETUPS: HostSetup[] = [claudeSetup, codexSetup, geminiSetup, copilotSetup];
