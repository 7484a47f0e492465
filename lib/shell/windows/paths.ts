import type { Folders } from "../folders.ts";
import { asGlob, UNKNOWN } from "../value.ts";

/** A Windows path as a shell value. From Linux, a drive lies where WSL puts it. */
export function pathOf(word: string, { home = UNKNOWN }: Folders): string {
  const path = asGlob(word).replaceAll("\\", "/").replace(/^~(?=\/|$)/, () => home);
  if (Deno.build.os === "windows") return path;
  return path.replace(/^([a-z]):(?=\/|$)/i, (_, drive) => `/mnt/${drive.toLowerCase()}`);
}

/** A program's word as the rules know it: Windows ignores case, and such endings. */
export function programOf(word: string, folders: Folders): string {
  return pathOf(word, folders).replace(/\.(exe|cmd|bat|com)$/i, "")
    .replace(/[^/]*$/, (name) => name.toLowerCase());
}

/** The value of an environment variable, if it names a folder that is known. */
export function folderNamed(name: string, { home = UNKNOWN, temps }: Folders): string | undefined {
  if (/^(home|userprofile|homepath)$/i.test(name)) return home;
  if (/^te?mp$/i.test(name)) return temps[0];
  const known: Record<string, string> = {
    appdata: `${home}/AppData/Roaming`,
    localappdata: `${home}/AppData/Local`,
    systemdrive: "C:",
    systemroot: "C:/Windows",
    windir: "C:/Windows",
    programfiles: "C:/Program Files",
    cd: ".",
  };
  return Object.hasOwn(known, name.toLowerCase()) ? known[name.toLowerCase()] : undefined;
}
