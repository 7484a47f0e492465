import type { HostSetup } from "../protocol/host_setup.ts";
import { claudeSetup } from "./claude/setup.ts";

/** How the kit is registered with each host. */
export const HOST_SETUPS: HostSetup[] = [claudeSetup];
