// Where the kit lives in a user's repo. Outside scripts rely on these names.

/** The installed scripts. */
export const SCRIPTS_FOLDER = ".claude/hooks/hooktalk";
/** The command line. */
export const CLI_FILE = `${SCRIPTS_FOLDER}/cli.mjs`;
/** The team's config. */
export const CONFIG_FILE = ".claude/hooktalk.jsonc";
/** The team's notes for the agent. */
export const NOTES_FOLDER = ".context";
/** Local data, which git ignores. */
export const DATA_FOLDER = ".hooktalk";
