import type { Provider } from "../protocol/provider.ts";
import { claude } from "./claude/provider.ts";

const PROVIDERS: Provider[] = [claude];

/** The provider that an entry names. Claude Code if it names none. */
export function providerNamed(name: string | undefined): Provider {
  return PROVIDERS.find((provider) => provider.name === name) ?? claude;
}

/** The provider for a payload. Some hosts also run the entries that were written for another. */
export function providerFor(declared: Provider, _payload: Record<string, unknown>): Provider {
  return declared;
}
