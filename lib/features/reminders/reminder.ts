import type { Ledger } from "../../core/delivery/ledger.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import type { ContextMessage, Level, RelayCondition } from "../../core/protocol/patterns.ts";
import type { TranscriptFile } from "../../core/protocol/transcript.ts";
import type { Progress } from "./progress.ts";

/** The events at which a reminder can be raised. */
export type ReminderEvent = HookEvent<"UserPromptSubmit" | "PostToolUse" | "Stop">;

/** What a reminder looks at. */
export interface Situation {
  event: ReminderEvent;
  project: Project;
  /** The session's own notes. A reminder may set their fields, and the engine saves them. */
  progress: Progress;
  ledger: Ledger;
  /** The number of this prompt among those typed in the session. 0 at other events. */
  promptNumber: number;
  /** Loads what lists the sessions that are not in the journal yet. Given at prompts. */
  loadBacklog?(): Promise<(project: Project, event: HookEvent) => TranscriptFile[]>;
  /** Whether the prompt holds one of these words or phrases. */
  promptMentions(phrases: string[]): boolean;
}

/** Something to say. It fills in the reminder's wording. */
export interface Finding {
  /** For the `{names}` in the title and text. */
  values?: Record<string, string | number>;
  /** Sets this finding apart from the reminder's others, so that it has a throttle of its own. */
  key?: string;
  every?: string;
  level?: Level;
  command?: string;
  condition?: RelayCondition;
}

type Findings = Finding[] | undefined;

/** A reminder, built-in or the team's own, with its settings applied. */
export interface Reminder {
  id: string;
  pattern: ContextMessage["pattern"];
  title: string;
  text: string;
  every?: string;
  /**
   * What there is to say now. An empty list also withdraws what still waits from earlier, since it
   * has stopped being true. Undefined means that this is not the moment, and withdraws nothing.
   */
  check(situation: Situation): Findings | Promise<Findings>;
}

/** The settings that every built-in reminder has. */
export interface CommonOptions {
  enabled?: boolean;
  title?: string;
  text?: string;
  every?: string;
}

/** A built-in reminder. Its id is also its key in the config. */
export interface Builtin<Options = Record<string, unknown>> extends Omit<Reminder, "check"> {
  check(situation: Situation, options: Options & CommonOptions): Findings | Promise<Findings>;
}
