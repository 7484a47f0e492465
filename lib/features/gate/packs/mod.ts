import type { Places } from "../../../core/project/places.ts";
import type { ToolCall } from "../../../core/protocol/events.ts";
import type { Effects } from "../../../shell/effects.ts";
import type { Run } from "../../../shell/programs/run.ts";
import { DEVICE, suspectsOf } from "./programs.ts";

/** The packs, each with what it asks before. */
export const PACKS = {
  sql: "Dropping or emptying a database, table or column.",
  migrations: "Resets and data-losing pushes of ORMs.",
  cloud: "Deleting cloud resources, buckets, secrets and queues.",
  kubernetes: "Deleting namespaces, volumes and workloads.",
  containers: "Removing or pruning volumes.",
  infrastructure: "Destroying infrastructure, and applying changes unattended.",
  hosting: "Deleting apps, domains and variables, and deploying to production.",
  forge: "Deleting repos and releases, merging and publishing.",
  storage: "Mirrors that delete, and purging backups.",
  system: "Formatting devices, power, and wide changes of mode or owner.",
} as const;

/** The name of a pack. */
export type PackName = keyof typeof PACKS;

/** Something that a pack objects to. */
export interface PackHit {
  pack: PackName;
  /** Undefined for a tool's own arguments, such as the query of an MCP tool. */
  run?: Run;
  /** Follows the command in a reason: what would be lost, and the safe way. */
  text: string;
}

/** A pack as `cli.mjs rules` shows it. */
export interface PackListing {
  name: PackName;
  summary: string;
  programs: string[];
  rows: { programs: string[]; when: string; text: string }[];
}

/** What the packs find in a call, whatever the config makes of them. */
export async function checkPacks(
  call: Partial<ToolCall>,
  effects: Effects,
  places: Places,
): Promise<PackHit[]> {
  const hits: PackHit[] = [];
  const suspects = effects.runs.flatMap(suspectsOf);
  if (suspects.length > 0) {
    hits.push(...await (await import("./check.ts")).checkSuspects(suspects, effects, places));
  }
  const devices = effects.reaches.filter(({ kind, paths }) =>
    kind === "write" && paths.some((path) => DEVICE.test(path))
  );
  if (devices.length > 0) {
    hits.push(...(await import("./devices.ts")).checkDeviceWrites(devices, effects.runs));
  }
  const tool = call.commonName ?? call.name ?? "";
  if (tool.startsWith("mcp_") && /"(query|sql|statement)/.test(JSON.stringify(call.input ?? ""))) {
    hits.push(...(await import("./queries/mcp.ts")).checkToolQuery(tool, call.input));
  }
  return hits;
}

/** Every pack with its programs and rows. */
export async function listPacks(): Promise<PackListing[]> {
  return await (await import("./list.ts")).listAll(PACKS);
}
