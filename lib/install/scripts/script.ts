import { pathToFileURL } from "node:url";
import type { Exit } from "../../base/process/run.ts";
import { UserError } from "../../base/system/errors.ts";
import { pathOfUrl, resolvePath, shortenPath } from "../../base/system/paths.ts";
import { isRecord, tryParseJson } from "../../base/text/json.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { Declaration } from "../../core/protocol/hook.ts";
import { declarationProblem } from "./declaration.ts";
import { runDeno } from "./run_deno.ts";

const LOAD_SECONDS = 20;

/** A hook script in a repo, built-in or custom. Paths are relative to the repo. */
export interface Script {
  file: string;
  /** The `deno.json` that resolves its imports. A build needs none. */
  config?: string;
  declaration: Declaration;
}

/** Asks one of the kit's own scripts, at a path, for its declaration. */
export async function describeScript(path: string, config?: string): Promise<Declaration> {
  const declaration = declarationIn(await runDeno(describeArguments(path, config)), path);
  if (typeof declaration !== "string") return declaration;
  throw new UserError(`Cannot read the declaration of ${path}.\n${declaration}`);
}

/** Asks a script that users edit for its declaration. A string says why it gave none. */
export async function loadDeclaration(
  root: string,
  file: string,
  config?: string,
): Promise<Declaration | string> {
  const args = describeArguments(
    pathToFileURL(`${root}/${file}`).href,
    config && resolvePath(root, config),
  );
  const exit = await runDeno(args, { timeout: LOAD_SECONDS });
  if (exit.cause === "timeout") return `It did not finish loading within ${LOAD_SECONDS} seconds`;
  return declarationIn(exit, root);
}

function describeArguments(path: string, config?: string): string[] {
  const flags = config ? ["--no-lock", "--config", config] : ["--no-config"];
  return ["run", "-q", "--no-prompt", "-R", "-E", ...flags, path, "--describe"];
}

function declarationIn({ stdout, stderr }: Exit, root: string): Declaration | string {
  const declaration = tryParseJson(stdout.trim().split("\n").at(-1)!);
  if (isRecord(declaration)) {
    return declarationProblem(declaration) ?? declaration as unknown as Declaration;
  }
  if (stderr.trim() === "") return "It must end with: if (import.meta.main) await runHook(hook);";
  const cause = /^error: (.+)/m.exec(stderr)?.[1] ?? stderr;
  const place = /\bat .*?(file:\/\/\S+?:\d+):\d+/.exec(stderr)?.[1];
  return oneLine(place && !cause.includes(place) ? `${cause} at ${place}` : cause, 1000)
    .replace(/file:\/\/[^\s"]+/g, (url) => shortenPath(root, pathOfUrl(url)));
}
