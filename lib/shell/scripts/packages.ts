import { parseOptions } from "../programs/options.ts";
import type { Launch, Run } from "../programs/run.ts";

const OWN_COMMAND =
  /^(add|audit|bin|build|cache|ci|config|create|dedupe|deploy|dlx|env|exec|global|help|i|import|info|init|install|link|list|login|ls|npm|outdated|pack|patch|pm|prune|publish|rebuild|remove|rm|set|store|test|un|uninstall|unlink|unpublish|up|update|upgrade|version|why|workspaces|x)$/;

/** The program that pnpm, Yarn or Bun runs for a word that is none of its own commands. */
export function packageLaunches({ args }: Run): Launch[] {
  const spec = "(exact) F|filter= C|dir|cwd=";
  const { operands, value } = parseOptions(args, spec, "first");
  const rest = operands.slice(operands[0] === "workspace" ? 2 : 0);
  const words = rest[0] === "run" ? parseOptions(rest.slice(1), spec, "first").operands : rest;
  return OWN_COMMAND.test(words[0]) ? [] : [{ words, cwd: value("C") }];
}
