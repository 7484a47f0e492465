import type { Command } from "../../system/command.ts";
import { doctorCommand } from "./doctor.ts";
import { hooksCommand } from "./hooks.ts";
import { newCommand } from "./new.ts";
import { syncCommand } from "./sync.ts";

/** The commands that check and extend an install. */
export const UPKEEP_COMMANDS: Command[] = [doctorCommand, newCommand, syncCommand, hooksCommand];
