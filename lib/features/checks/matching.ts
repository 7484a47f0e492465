import { isWithin, resolvePath } from "../../base/system/paths.ts";
import { matchesGlob } from "../../base/text/glob.ts";
import type { Project } from "../../core/project/project.ts";
import { below, workingRoot } from "./checkout.ts";
import type { Written } from "./select.ts";

const KITS_OWN =
  /(^|\/)(\.hooktalk\/|\.git\/|\.claude\/(hooks\/hooktalk\/|hooktalk(\.local)?\.jsonc$)|\.github\/hooks\/hooktalk\.json$)/;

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

/** Some changed files, relative to the root that checks run in. Undefined if no check is about any. */
export function workFor(
  checks: Written[],
  changed: string[],
  project: Project,
): { root: string; paths: string[] } | undefined {
  const root = workingRoot(project);
  const paths = below(root, changed.map((path) => resolvePath(project.root, path)));
  return checks.some((check) => matching(check, paths).length > 0) ? { root, paths } : undefined;
}
