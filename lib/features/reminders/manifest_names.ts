import { basename } from "../../base/system/paths.ts";

/** The file names of dependency manifests. */
export const MANIFEST_NAMES = [
  "package.json",
  "deno.json",
  "deno.jsonc",
  "Cargo.toml",
  "go.mod",
  "pyproject.toml",
] as const;

/** Whether a path names a manifest. */
export function isManifest(path: string): boolean {
  return MANIFEST_NAMES.some((name) => name === basename(path));
}
