import { createHash } from "node:crypto";
import { UserError } from "../base/system/errors.ts";
import { readUserText } from "../base/system/user_text.ts";
import { isRecord, tryParseJson } from "../base/text/json.ts";
import { SCRIPTS_FOLDER } from "../core/project/layout.ts";
import type { Kit } from "./build/kit.ts";
import type { Script } from "./scripts/script.ts";

/** The manifest's name within the scripts folder. */
export const MANIFEST_FILE = "manifest.json";

/** What the installer wrote, so that it can later tell its own files from the team's. */
export interface Manifest {
  version: 1;
  kit: string;
  mode: Kit["mode"];
  /** Set if it is source only because bundling failed, so that an upgrade tries again. */
  fallback?: true;
  /** The scripts as they were last registered, custom ones included. */
  scripts: Script[];
  /** The checksum of each file, by path within the scripts folder. */
  files: Record<string, string>;
}

/** A checksum that does not depend on line endings. */
export function checksum(text: string): string {
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex");
}

/** The manifest of a kit. */
export function manifestOf({ version, mode, scripts, files, bundleFailure }: Kit): Manifest {
  const sums = Object.fromEntries([...files].map(([path, text]) => [path, checksum(text)]));
  return {
    version: 1,
    kit: version,
    mode,
    ...bundleFailure && { fallback: true },
    scripts,
    files: sums,
  };
}

/** A manifest as it is stored. */
export function manifestText(manifest: Manifest): string {
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

/** The manifest of the kit in a repo. Undefined if there is none that can be read. */
export function readManifest(root: string): Manifest | undefined {
  const value = tryParseJson(readUserText(`${root}/${SCRIPTS_FOLDER}/${MANIFEST_FILE}`) ?? "");
  if (!isRecord(value) || !isRecord(value.files) || !Array.isArray(value.scripts)) return undefined;
  const isScript = (script: unknown) =>
    isRecord(script) && typeof script.file === "string" && isRecord(script.declaration);
  if (!value.scripts.every(isScript)) return undefined;
  // Uninstalling deletes what this lists, so no name may lead out of the folder.
  const files = Object.entries(value.files).filter(([path]) => !path.split(/[/\\]/).includes(".."));
  return { ...value, files: Object.fromEntries(files) } as unknown as Manifest;
}

/** The manifest of the kit in a repo. Throws if there is none. */
export function requireManifest(root: string): Manifest {
  const manifest = readManifest(root);
  if (manifest) return manifest;
  throw new UserError(
    `Cannot read ${SCRIPTS_FOLDER}/${MANIFEST_FILE} in ${root}. Run install.ts in that repo.`,
  );
}
