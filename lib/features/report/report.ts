// A session's report as data. `--json` prints it as it is, so every text in it is masked.

import type { Weakened } from "../../core/turn/outcome.ts";

/** "unverified" means that something changed, and no passing check saw its final state. */
export type Verdict = "verified" | "failing" | "unverified" | "unchanged";

/** What a session did. Times are in ISO form. */
export interface Report {
  session: string;
  host?: string;
  verdict: Verdict;
  /** The verdict's reason, in a sentence or two. */
  summary: string;
  checks: CheckReport[];
  weakened: Weakened[];
  lost: Loss[];
  unsaved: Loss[];
  stopped: Stopped[];
  turns: TurnReport[];
}

/** A check as of the final files. */
export interface CheckReport {
  id: string;
  state: "passed" | "failed" | "failed-before" | "stale" | "not-run";
  /** Why it has that state, where the state does not say it. */
  why?: string;
  /** Its command and how that ended, or why it could not run. */
  detail?: string;
}

/** What is gone, or could not be saved. */
export interface Loss {
  turn: string;
  text: string;
  paths: string[];
  /** Brings it back. */
  command?: string;
}

/** A call that the gate denied or asked about. */
export interface Stopped {
  call: string;
  rule?: string;
  verdict: "deny" | "ask";
  count: number;
  /** True for a question in a run that nobody watched. */
  unanswered?: true;
  /** Whether a grant let it through afterwards. */
  granted: boolean;
  /** Lets it through once. */
  command?: string;
}

/** One turn. */
export interface TurnReport {
  id: string;
  prompt: string;
  begunAt: string;
  lastActiveAt: string;
  /** False while it runs, and if it was interrupted or killed. */
  finished: boolean;
  files: FileReport[];
  commits: Commit[];
  pushes: Push[];
  /** Its checks and stops, in order. */
  events: TurnEvent[];
  /** When `undo revert` took it back. */
  revertedAt?: string;
  /** Takes it back, unless that has been done. */
  revert?: string;
}

/** A changed file. A binary file has no counts, nor has one that the snapshots do not hold. */
export interface FileReport {
  path: string;
  change: "added" | "changed" | "deleted";
  added?: number;
  removed?: number;
}

/** A commit that a turn made. */
export interface Commit {
  hash: string;
  subject: string;
}

/** A push, by its remote branch: "origin/main". */
export interface Push {
  to: string;
  hash: string;
}

/** Something that the kit did in a turn, `count` times in a row. */
export interface TurnEvent {
  what:
    | "passed"
    | "failed"
    | "failed-before"
    | "unrun"
    | "deny"
    | "ask"
    | "granted"
    | "sent-back"
    | "weakened";
  subject: string;
  count: number;
}

/** A check that the config holds. */
export interface PlannedCheck {
  id: string;
  /** Whether it runs at the end of a turn, so that nothing is verified without it. */
  isDue: boolean;
  /** Those of some changed files that it is about. */
  concerns(paths: string[]): string[];
}
