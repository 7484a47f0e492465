// Installs hooktalk into the repo around the current folder: deno run -A install.ts --help

import { runInstaller } from "./lib/install/bootstrap.ts";

await runInstaller(new URL(".", import.meta.url));
