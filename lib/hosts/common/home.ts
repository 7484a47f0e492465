import { envValue, homeFolder } from "../../base/system/env.ts";
import { isAbsolute, resolvePath } from "../../base/system/paths.ts";

/** A host's own folder: the one that `variable` names, or `name` in the user's home. */
export function hostHome(variable: string, name: string): string | undefined {
  return envValue(variable) ?? homeFolder()?.concat("/", name);
}

/** Files in a host's own folder, and in its usual place too: the next session may use either. */
export function homeFiles(folder: string | undefined, usual: string, names: string[]): string[] {
  return [...new Set([folder, homeFolder()?.concat("/", usual)])].flatMap((base) =>
    base ? names.map((name) => isAbsolute(base) ? resolvePath(base, name) : `${base}/${name}`) : []
  );
}
