import { pathOfUrl, shortenPath } from "../../base/system/paths.ts";
import { cliCommand } from "./cli_command.ts";
import type { Project } from "./project.ts";

/**
 * A refused permission as the hook's author can mend it, since Deno's own advice is a flag that
 * nobody types here. Any other error stays as it is.
 */
export function withPermissionFix(error: unknown, project: Project): unknown {
  if (!(error instanceof Deno.errors.NotCapable)) return error;
  const file = shortenPath(project.kitRoot, pathOfUrl(Deno.mainModule));
  const kind = /--allow-(\w+)/.exec(error.message)?.[1] ?? "";
  const fix = ["run", "write", "sys"].includes(kind)
    ? `List it under permissions.${kind} in that file, then run: ${
      cliCommand(project, project.kitRoot)
    } sync`
    : "No hook is given that. Have a program under permissions.run do it";
  const message = `${file}: ${
    error.message.replace(/[,.] (run again|Alternatively).*/s, "")
  }. ${fix}`;
  return Object.assign(new Error(message), { stack: error.stack });
}
