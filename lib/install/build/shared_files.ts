import { HOSTS } from "../../hosts/list.ts";

/** The folder of the code that the scripts share. Many repos have git ignore any `lib`. */
export const SHARED_FOLDER = "shared";

/**
 * The files that hooks share, each with the modules that seed it. In this order, a file takes its seeds and
 * all that they need without a dynamic import, less what an earlier file has. A hook pays for each
 * file and each byte that it loads, so the first few are cut to what the hot paths run. Of a list of
 * seeds, it takes what all of them need.
 */
export const SHARED_FILES: Record<string, RegExp | RegExp[]> = {
  core: [
    /^the bundler|^hooks\/pre-tool-use\./,
    /^the bundler|^hooks\/(post-tool-use|user-prompt-submit|stop)\.|^lib\/core\/protocol\/hook\./,
  ],
  "before-call": /^hooks\/pre-tool-use\.|gate\/settings\.|project\/rebuildable\./,
  prompt: /^hooks\/user-prompt-submit\.|reminders\/after_edit\./,
  "after-call": /^hooks\/post-tool-use\./,
  "turn-end": /^hooks\/stop\./,
  "team-rules": /gate\/team\/offences\./,
  api: /^lib\/core\/(runner\/test_hook|state\/custom_state|protocol\/(analysis|patterns|hook))/,
  shell: /^lib\/shell\/(line|value|programs\/run)\.|gate\/(rules\/(on_runs|finding)|packs\/mod)\./,
  destruction: /gate\/rules\/(destruction|git|removal)\./,
  wrappers: /programs\/rare_wrappers\./,
  "team-commands": /gate\/team\/commands\./,
  "shell-parser": /^lib\/shell\/interpreter\//,
  "shell-readers": /^lib\/shell\/\w+\//,
  packs: /gate\/packs\//,
  processes: /^lib\/(base\/process\/|base\/text\/hash\.|core\/project\/git\.)/,
  targets: /gate\/targets\//,
  delivery: /^lib\/core\/delivery\//,
  snapshots: /^lib\/core\/changes\/|undo\/(shortfall|lost_files|expiry)\./,
  secrets: /gate\/secrets\/(search|redact|marked|credentials|outgoing)\./,
  config: /^npm:zod|^lib\/core\/config\/(section|fields)\./,
  ...Object.fromEntries(
    HOSTS.map(({ name }) => [name, new RegExp(`^lib/hosts/${name}/provider\\.`)]),
  ),
  hosts: /^lib\/hosts\/(vscode\/|gemini\/paths\.)/,
  transcripts: /^lib\/hosts\/transcripts\//,
  setups: /^lib\/hosts\/\w+\/setup\./,
  checks: /checks\/(at_stop|after_edit|occasions)\./,
  "checks-before-call": /checks\/before_call\./,
  report: /report\/work\./,
  gate: /^lib\/features\/gate\//,
  reminders: /^lib\/features\/reminders\//,
  weakening: /^lib\/features\/weakening\//,
  continuity: /^lib\/features\/(context|handoff|journal)\//,
  session: /./,
};

/** By shared file, the one that it needs so often that Deno had best read it at the start. */
export const READ_AHEAD: Record<string, string> = {
  [`${SHARED_FOLDER}/before-call.mjs`]: "./shell.mjs",
  [`${SHARED_FOLDER}/team-rules.mjs`]: "./team-commands.mjs",
};

/** The shared file of all that only the command line uses. Loading it runs the command line. */
export const CLI_MODULE = `${SHARED_FOLDER}/cli.mjs`;
