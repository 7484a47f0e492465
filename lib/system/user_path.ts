import { homeFolder } from "./env.ts";
import { resolvePath } from "./paths.ts";

/** Resolves a path that a person wrote in a config, where `~` and backslashes may turn up. */
export function resolveUserPath(base: string, path: string): string {
  const slashed = path.trim().replaceAll("\\", "/");
  return resolvePath(base, slashed.replace(/^~(?=\/|$)/, () => homeFolder() ?? "~"));
}
