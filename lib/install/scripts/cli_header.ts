import { envValue } from "../../base/system/env.ts";
import { dirname } from "../../base/system/paths.ts";
import { shellQuote } from "../../base/text/shell_quote.ts";
import { LAUNCHER } from "./launcher.ts";

/**
 * The first lines of `cli.mjs`. They are both shell and JavaScript: the shell finds Deno and has
 * it run `script`, a shell word. `env -S` tolerates a CRLF line ending.
 */
export function cliHeader(flags: string, script: string): string {
  const steps = [
    "start=$PWD",
    'hooktalk_kit=$(CDPATH= cd "${0%/*}" 2>/dev/null; pwd)',
    'cd "$hooktalk_kit/../../.."',
    `. "$hooktalk_kit/${LAUNCHER}" || { echo "Cannot find Deno. Install it with: npm install -g deno" >&2; exit 1; }`,
    'cd "$start"',
    `exec deno run -q --no-prompt -R -W -E --allow-run --allow-sys ${flags} ${script} "$@"`,
  ];
  return `#!/usr/bin/env -S sh\n":" //; ${steps.join("; ")} #\n`;
}

/** The word that starts Deno in the user's shell. The launcher puts the recorded one last on PATH. */
export function denoCommand(): string {
  const isRecorded = envValue("PATH")?.endsWith(`:${dirname(Deno.execPath())}`);
  return isRecorded ? shellQuote(Deno.execPath()) : "deno";
}
