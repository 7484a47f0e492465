import type { Command } from "../../system/command.ts";
import { hooksCommand } from "./hooks.ts";

/** The commands that check and extend an install. */
export const UPKEEP_COMMANDS: Command[] = [hooksCommand];
