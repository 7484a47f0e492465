import type { PackName } from "./mod.ts";
import type { Tool } from "./pack.ts";

/** Loads the tools of one pack. */
export const LOADERS: Record<PackName, () => Promise<{ TOOLS: Tool[] }>> = {
  sql: () => import("./tools/sql.ts"),
  migrations: () => import("./tools/migrations.ts"),
  cloud: () => import("./tools/cloud.ts"),
  kubernetes: () => import("./tools/kubernetes.ts"),
  containers: () => import("./tools/containers.ts"),
  infrastructure: () => import("./tools/infrastructure.ts"),
  hosting: () => import("./tools/hosting.ts"),
  forge: () => import("./tools/forge.ts"),
  storage: () => import("./tools/storage.ts"),
  system: () => import("./tools/system.ts"),
};
