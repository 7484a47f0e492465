import { UsageError } from "../base/system/errors.ts";
import { offerNames } from "../base/text/nearest.ts";
import type { HostSetup } from "../core/protocol/host_setup.ts";
import { claudeSetup } from "./claude/setup.ts";
import { codexSetup } from "./codex/setup.ts";
import { copilotSetup } from "./copilot/setup.ts";
import { geminiSetup } from "./gemini/setup.ts";

/** How the kit is registered with each host. */
export const HOST_SETUPS: HostSetup[] = [claudeSetup, codexSetup, geminiSetup, copilotSetup];

/** The names that `--provider` takes. */
export const HOST_NAMES: string[] = HOST_SETUPS.map(({ name }) => name);

/** The host that a user named with `--provider`. Throws, with the nearest name, if there is none. */
export function hostNamed(name: string): HostSetup {
  const setup = HOST_SETUPS.find((setup) => setup.name === name);
  if (setup) return setup;
  throw new UsageError(`Unknown provider "${name}". ${offerNames(name, HOST_NAMES)}`);
}
