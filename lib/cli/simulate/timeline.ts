import type { Effects, HookRun } from "../../dispatch/mod.ts";
import type { ScenarioStep } from "./scenario.ts";

/** What hooks did, in a scenario's terms. */
export interface Impact {
  decision?: "deny" | "ask" | "allow";
  modelGot: string[];
  userSaw: string[];
}

/** One hook's run. */
export interface HookEntry extends Impact {
  /** A short name: that of its script, where it has one. */
  name: string;
  command: string;
  milliseconds: number;
  async?: boolean;
  endsTurn?: boolean;
  updatedInput?: Record<string, unknown>;
  failure?: string;
}

/** Something that happened in a simulated session. */
export type Entry =
  & { inSubagent?: boolean }
  & (
    | { kind: "prompt" | "answer" | "reply" | "error" | "note"; text: string }
    | { kind: "call"; tool: string; text: string }
    | { kind: "event"; event: string; hooks: HookEntry[] } & Impact
  );

/** The entries of a session, each with the step that led to it. */
export type Timeline = { entry: Entry; step?: ScenarioStep }[];

/** Says what hooks did in a scenario's terms. */
export function impactOf({ decision, toModel, toUser }: Effects): Impact {
  return { decision: decision === "block" ? "deny" : decision, modelGot: toModel, userSaw: toUser };
}

/** Describes a hook's run. */
export function hookEntryOf(run: HookRun): HookEntry {
  const { command, milliseconds, halt: endsTurn, updatedInput, failure } = run;
  const name = nameOf(command);
  return { name, command, milliseconds, ...impactOf(run), endsTurn, updatedInput, failure };
}

function nameOf(command: string): string {
  const scripts = [...command.matchAll(/\/([\w.-]+)\.(?:[cm]?[jt]s|sh|py|rb)\b/g)];
  return scripts.map(([, name]) => name).find((name) => name !== "launch") ?? command;
}
