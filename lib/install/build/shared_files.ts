/** The folder of the code that the scripts share. Many repos have git ignore any `lib`. */
export const SHARED_FOLDER = "shared";

/**
 * The shared files, each with the modules that seed it. In this order, a file takes its seeds and
 * all that they need without a dynamic import, less what an earlier file has. A hook pays for each
 * file and each byte that it loads, so the first few are cut to what the hot paths run.
 */
export const SHARED_FILES: Record<string, RegExp> = {
  core: /^hooks\/(pre-tool-use|post-tool-use|user-prompt-submit|stop)\./,
  shell: /^lib\/shell\/line\./,
  support: /^lib\/(base\/(process|text\/(mask|excerpt|box))|core\/(delivery|state|project))/,
  config: /^npm:zod|^lib\/core\/config\/(section|fields)/,
  transcripts: /^lib\/hosts\/transcripts\//,
  gate: /^lib\/(shell|features\/gate)\//,
  undo: /^lib\/(core\/changes|features\/undo)\//,
  checks: /^lib\/features\/checks\//,
  continuity: /^lib\/features\/(context|handoff|journal)\//,
  session: /^hooks\/|^lib\/(features|core\/runner|core\/protocol)\//,
  cli: /./,
};
