// Which checks an occasion calls for. Hot paths ask, so this reads the config as it is written.

import { isWithin, resolvePath } from "../../base/system/paths.ts";
import { matchesGlob } from "../../base/text/glob.ts";
import { recordsOf } from "../../base/text/json.ts";
import { readConfigFile } from "../../core/config/read.ts";
import type { Project } from "../../core/project/project.ts";
import type { Occasion } from "./config.ts";

/** A check, valid or not. */
type Written = { on?: unknown; files?: unknown; cwd?: unknown };

const KITS_OWN =
  /(^|\/)(\.hooktalk\/|\.git\/|\.claude\/(hooks\/hooktalk\/|hooktalk(\.local)?\.jsonc$)|\.github\/hooks\/hooktalk\.json$)/;

/** The occasions on which a check runs. */
export function occasionsOf({ on = "stop" }: Written): unknown[] {
  return [on].flat();
}

/** The config's checks for any of these occasions, before validation. */
export function writtenChecks(project: Project, ...occasions: Occasion[]): Written[] {
  return recordsOf(readConfigFile(project).sections.checks)
    .filter((check) => occasions.some((on) => occasionsOf(check).includes(on)));
}

/** The paths, relative to the checkout, that a check is about. The kit's own are never among them. */
export function matching({ files, cwd }: Written, paths: string[]): string[] {
  const globs = [files ?? []].flat().map((glob) => String(glob).trim());
  const wanted = globs.filter((glob) => !glob.startsWith("!"));
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const folder = typeof cwd === "string" ? resolvePath("/", cwd) : "/";
  // "*.ts" in a package's check means that package's files. A glob with a folder says which itself.
  const fits = (glob: string, path: string) =>
    matchesGlob(glob, path, false) && (glob.includes("/") || isWithin(folder, `/${path}`));
  return paths.filter((path) =>
    (wanted.length === 0 || wanted.some((glob) => fits(glob, path))) && !KITS_OWN.test(path) &&
    !unwanted.some((glob) => fits(glob, path))
  );
}
