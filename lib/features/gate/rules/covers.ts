import { matchesName } from "../../../shell/value.ts";

/** Whether a path, which may be a glob, is `target` or one of the folders above it. */
export function covers(path: string, target: string): boolean {
  const names = target.split("/");
  return path === "/" ||
    path.split("/", names.length + 1).every((pattern, at) =>
      at < names.length && matchesName(pattern, names[at])
    );
}
