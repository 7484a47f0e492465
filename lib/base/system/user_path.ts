import { homeFolder } from "./env.ts";
import { resolvePath } from "./paths.ts";

/** Resolves a path that a person wrote in a config, where `~` and backslashes may turn up. */
export function resolveUserPath(base: string, path: string): string {
  return resolvePath(base, expandHome(path.trim().replaceAll("\\", "/")));
}

/** A path with its leading `~` replaced by the home folder. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, () => homeFolder() ?? "~");
}
