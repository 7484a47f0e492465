// The installer, for a copy of hooks/, lib/ and deno.json: deno run -A lib/install/run.ts --help

import { runCommand } from "../base/system/command.ts";
import { installCommand } from "./main.ts";

Deno.exit(await runCommand(installCommand, Deno.args));
