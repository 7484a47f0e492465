import type { Declaration } from "../protocol/hook.ts";
import { UserError } from "../system/errors.ts";
import { isRecord, tryParseJson } from "../text/json.ts";
import { runDeno } from "./run_deno.ts";

/** A hook script in a repo, built-in or custom. Paths are relative to the repo. */
export interface Script {
  file: string;
  /** The `deno.json` that resolves its imports. A build needs none. */
  config?: string;
  declaration: Declaration;
}

/** Asks the script at a path for its declaration. */
export async function describeScript(path: string, config?: string): Promise<Declaration> {
  const flags = config ? ["--no-lock", "--config", config] : ["--no-config"];
  const args = ["run", "-q", "--no-prompt", "-R", "-E", ...flags, path, "--describe"];
  const { stdout, stderr } = await runDeno(args);
  const declaration = tryParseJson(stdout);
  if (isRecord(declaration) && typeof declaration.event === "string") {
    return declaration as unknown as Declaration;
  }
  const cause = stderr.trim() || "It must end with: if (import.meta.main) await runHook(hook);";
  throw new UserError(`Cannot read the declaration of ${path}.\n${cause}`);
}
