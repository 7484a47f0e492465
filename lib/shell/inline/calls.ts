// The calls that remove, read or write a file, or start a command.

import type { Language } from "./tokens.ts";

/** What a call does with its first argument. */
export type Action =
  | "removeTree"
  | "remove"
  | "read"
  | "write"
  | "append"
  | "open"
  | "shell"
  | "spawn"
  | "chdir";

/** Calls by their last name. `on` is what may stand before that name, if it is a common one. */
export type Calls = Record<string, { action: Action; on?: RegExp; isMethod?: true }>;

const FILE = /^(File|IO)$/;
const FS = /^$|fs|promises|^Deno$/i;

export const CALLS: Record<Language, Calls> = {
  python: {
    "rmtree remove_tree": { action: "removeTree" },
    "remove unlink": { action: "remove", on: /^os$/ },
    open: { action: "open", on: /^(|io|codecs)$/ },
    "read_text read_bytes": { action: "read", isMethod: true },
    "write_text write_bytes": { action: "write", isMethod: true },
    "system popen": { action: "shell" },
    "run call": { action: "shell", on: /^(subprocess|sp|__import__\(subprocess\))$/ },
    "check_call check_output Popen getoutput getstatusoutput": { action: "shell" },
    chdir: { action: "chdir" },
  },
  javascript: {
    "rimraf rimrafSync emptyDirSync": { action: "removeTree" },
    sync: { action: "removeTree", on: /rimraf/ },
    "rm rmdir remove unlink": { action: "remove", on: FS },
    "rmSync rmdirSync removeSync unlinkSync": { action: "remove" },
    "readFile readFileSync readTextFile readTextFileSync createReadStream": { action: "read" },
    file: { action: "read", on: /^Bun$/ },
    "writeFile writeFileSync writeTextFile writeTextFileSync": { action: "write" },
    "appendFile appendFileSync": { action: "append" },
    exec: { action: "shell", on: /^$|child_?process|^cp$|shell/i },
    execSync: { action: "shell" },
    "spawn spawnSync execFile execFileSync execa execaSync Command": { action: "spawn" },
    chdir: { action: "chdir" },
  },
  ruby: {
    "rm_rf rm_r rmtree remove_dir remove_entry remove_entry_secure": { action: "removeTree" },
    "rm rm_f delete unlink": { action: "remove", on: /^File(Utils)?$/ },
    "read readlines binread foreach": { action: "read", on: FILE },
    write: { action: "write", on: FILE },
    open: { action: "open", on: /^(|File)$/ },
    "system exec spawn": { action: "shell", on: /^(|Kernel|Process)$/ },
    "popen popen2 popen2e popen3 capture2 capture2e capture3": { action: "shell" },
    chdir: { action: "chdir" },
  },
  perl: {
    "rmtree remove_tree": { action: "removeTree" },
    unlink: { action: "remove" },
    "read_file read_text read_lines": { action: "read" },
    open: { action: "open" },
    "system exec": { action: "shell" },
    chdir: { action: "chdir" },
  },
};
