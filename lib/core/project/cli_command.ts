import { statOf } from "../../base/system/files.ts";
import { findUp, pathOfUrl, resolvePath } from "../../base/system/paths.ts";
import { shellQuote } from "../../base/text/shell_quote.ts";
import { CLI_FILE } from "./layout.ts";
import type { Project } from "./project.ts";
import { hasShortCommand, SHORT_COMMAND } from "./short_command.ts";

/** The words that start the kit's command line for someone whose shell is in `cwd`. */
export function cliCommand(project: Project, cwd: string): string {
  const installed = resolvePath(project.kitRoot, CLI_FILE);
  if (statOf(installed)) {
    const nearest = findUp(cwd, (folder) => statOf(`${folder}/${CLI_FILE}`) !== undefined);
    if (nearest === project.kitRoot && hasShortCommand()) return SHORT_COMMAND;
    return cwd === project.kitRoot ? CLI_FILE : shellQuote(installed);
  }
  // Not installed here: the CLI lies beside the running build, or in the running source tree.
  const script = pathOfUrl(Deno.mainModule);
  if (script.endsWith(".mjs")) {
    const where = cwd === project.kitRoot ? "" : `HOOKTALK_PROJECT=${shellQuote(project.kitRoot)} `;
    return where + shellQuote(resolvePath(script, "../cli.mjs"));
  }
  return `deno run -A ${
    shellQuote(resolvePath(pathOfUrl(import.meta.url), "../../../cli/main.ts"))
  }`;
}
