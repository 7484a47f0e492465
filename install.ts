// Installs hooktalk into the repo around the current folder: deno run -A install.ts --help

import { installCommand } from "./lib/install/main.ts";
import { runCommand } from "./lib/system/command.ts";

Deno.exit(await runCommand(installCommand, Deno.args));
