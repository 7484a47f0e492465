/** What a dispatcher needs to know about its session. */
export interface DispatcherOptions {
  /** The folder that holds `.claude/`. Default: the working folder. */
  projectDir?: string;
  /** The id that hooks see. Default: a random one. */
  sessionId?: string;
  /** The session's transcript in Claude Code's format, if you keep one. */
  transcriptPath?: string;
  /** Whether a person is watching. Without one, an `ask` becomes a `block`. Default: false. */
  attended?: boolean;
  /** The settings to load, weakest first. Default: the user's, the project's and the local ones. */
  settingsFiles?: string[];
  /** Variables for every hook. They beat this process's own and those in the settings. */
  env?: Record<string, string>;
}
