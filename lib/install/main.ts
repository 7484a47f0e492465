import type { Arguments, Command } from "../base/system/command.ts";
import { UsageError } from "../base/system/errors.ts";
import { resolvePath } from "../base/system/paths.ts";
import { print } from "../base/system/terminal.ts";
import { expandHome } from "../base/system/user_path.ts";
import { oneLine } from "../base/text/plain.ts";
import type { HostSetup } from "../core/protocol/host_setup.ts";
import { HOST_NAMES, hostNamed } from "../hosts/setups.ts";
import { prepareKit } from "./build/kit.ts";
import { applyPlan, planInstall, planUninstall } from "./plan.ts";
import { installPlugin } from "./plugin/plugin.ts";
import { repoAround } from "./repo_root.ts";
import {
  printChanges,
  printDryRun,
  printNextSteps,
  printOtherHosts,
  printTrials,
} from "./report.ts";
import { isFromNpx } from "./scripts/run_deno.ts";

const NPX_NOTE = `
The hooks use the Deno in the cache of npx until that or .hooktalk/ is cleared. For one that lasts:
  npm install -g deno`;

/** The installer. */
export const installCommand: Command = {
  name: "install.ts",
  summary: "Install hooktalk into the repo around the current folder, or upgrade it.",
  options: {
    provider: { value: HOST_NAMES.join("|"), help: "The host to install for; repeatable" },
    local: { help: "Register the hooks for you alone, in settings.local.json" },
    source: { help: "Copy editable TypeScript instead of builds" },
    "dry-run": { help: "Show the changes and write nothing" },
    uninstall: { help: "Remove the hooks; the config and the data stay" },
    plugin: { value: "folder", help: "Write a Claude Code plugin there, and leave the repo alone" },
  },
  run(args) {
    if (args.flag("plugin")) return plugin(args);
    return args.flag("uninstall") ? uninstall(args) : install(args);
  },
};

function plugin(args: Arguments): Promise<number> {
  if (args.flag("uninstall")) {
    throw new UsageError(
      'To remove the plugin, run "claude plugin uninstall hooktalk" and delete its folder.',
    );
  }
  const isForClaude = args.values("provider").every((name) => name === "claude");
  const clash = isForClaude ? ["local", "source"].find(args.flag) : "provider";
  if (clash) {
    throw new UsageError(`The option --${clash} is for an install in a repo, not for --plugin.`);
  }
  const folder = args.value("plugin");
  if (!folder) throw new UsageError("The option --plugin needs a value: folder.");
  // A shell leaves the "~" of "--plugin=~/kit" as it is.
  return installPlugin(resolvePath(Deno.cwd(), expandHome(folder)), args.flag("dry-run"));
}

function hostsOf(args: Arguments, fallback: string[]): HostSetup[] {
  const names = args.values("provider");
  return [...new Set(names.length > 0 ? names : fallback)].map(hostNamed);
}

async function install(args: Arguments): Promise<number> {
  const hosts = hostsOf(args, ["claude"]);
  const project = repoAround(Deno.cwd());
  const kit = await prepareKit(args.flag("source") ? "source" : "build");
  const plan = await planInstall(project, kit, hosts, args.flag("local"));
  if (kit.bundleFailure) {
    print(`Bundling failed (${oneLine(kit.bundleFailure)}), so the hooks are installed as source.`);
    print("They start more slowly, and need npm once on each machine.");
  }
  if (args.flag("dry-run")) {
    printDryRun(plan);
    return 0;
  }
  const backup = applyPlan(project, plan);
  print(`hooktalk ${kit.version} in ${project.kitRoot}`);
  printChanges(plan, backup);
  for (const { name, setup } of plan.registration.registered) {
    if (args.flag("local") && hosts.includes(setup) && name === setup.settingsFile) {
      print(`  The team has committed the hooks in ${name}, so they stay there and fire once.`);
    }
  }
  if (!await printTrials(project, plan)) return 1;
  printOtherHosts(project, plan);
  printNextSteps(project);
  if (isFromNpx()) print(NPX_NOTE);
  return 0;
}

function uninstall(args: Arguments): number {
  const project = repoAround(Deno.cwd());
  const plan = planUninstall(project, hostsOf(args, HOST_NAMES), args.flag("local"));
  if (args.flag("dry-run")) {
    printDryRun(plan);
    return 0;
  }
  const backup = applyPlan(project, plan);
  print(`Uninstalling hooktalk from ${project.kitRoot}`);
  printChanges(plan, backup);
  for (const { name } of plan.registration.registered) print(`  The hooks in ${name} stay on.`);
  print("Your config and the data in .hooktalk/ are kept.");
  return 0;
}
