import type { Effects, Reach } from "../../../shell/effects.ts";
import { type Call, type Objection, showPath, type Surroundings } from "./finding.ts";
import type { SecretRead } from "./on_files.ts";
import { checkWrittenKeys } from "./written_keys.ts";

/** Looks closer at the files that the built-in rules have picked out. */
export async function objectionsTo(
  found: { reads: SecretRead[]; guarded: { reach: Reach; path: string }[]; hasKey: boolean },
  call: Call,
  effects: Effects,
  surroundings: Surroundings,
): Promise<Objection[]> {
  const { places } = surroundings;
  const shown = found.reads.map(({ reach: { run, words }, path, secret }): Objection => ({
    rule: "secrets",
    problem: `reads ${showPath(path, places)}, which holds ${secret}. ` +
      "Read an example file instead, or ask the user for what you need to know.",
    run,
    words,
    path,
  }));
  const changed = found.guarded.map(({ reach: { run, words }, path }): Objection => ({
    rule: "self-protection",
    problem: `changes ${showPath(path, places)}, which the hooks depend on. ` +
      "Say what you want to change and why, and go on only if the user agrees.",
    run,
    words,
    path,
  }));
  return [
    ...shown,
    ...changed,
    ...found.hasKey ? await checkWrittenKeys(call, effects, surroundings) : [],
  ];
}
