import type { Folders } from "../folders.ts";
import type { Access, Run } from "../programs/run.ts";
import type { Outcome, State } from "./state.ts";
import type { SyntaxNode } from "./syntax.ts";

const WORK_BUDGET = 120_000;
const CHARACTERS_PER_STEP = 32;

/** Thrown when a line takes more work to follow than the gate has time for. */
export class OutOfBudget extends Error {}

/** What the analysis of one line has found, and the work that it may still do. */
export class Trace {
  readonly runs: Run[] = [];
  /** What redirections read and write. */
  readonly redirections: Access[] = [];
  /** Why some of the line could not be followed. */
  readonly problems = new Set<string>();
  /** The text of the files that the line itself writes. */
  readonly files = new Map<string, string>();
  /** The bodies of the functions that the line defines. A state names one by its index. */
  readonly functions: SyntaxNode[] = [];
  readonly called = new Set<SyntaxNode>();
  #budget = WORK_BUDGET;

  constructor(readonly places: Folders) {}

  /** Pays for steps of work. Counting, unlike a timer, gives the same verdict on every machine. */
  spend(steps: number): void {
    if ((this.#budget -= steps) < 0) throw new OutOfBudget();
  }

  /** Whether so much is spent that the rest must be followed in less detail. */
  get isShort(): boolean {
    return this.#budget < WORK_BUDGET * 0.8;
  }

  /** Pays for handling a text, and returns it. */
  handle(text: string): string {
    this.spend(text.length / CHARACTERS_PER_STEP);
    return text;
  }
}

/** The surroundings of a command. */
export interface Context {
  trace: Trace;
  /** Follows a piece of syntax from each of the states. */
  walk(node: SyntaxNode, states: State[], context: Context): Outcome;
  /** What flows in. Undefined if the line gives the command no input. */
  stdin?: string;
  /** Collects what flows out. Undefined if nothing in the line reads it. */
  stdout?: string[];
  /** Whether the output becomes a word, where the output of two branches must not run together. */
  isWord?: boolean;
  /** How many wrappers, shells and functions lie around the command. */
  depth: number;
  /** The bodies of the functions that are running. */
  calls: SyntaxNode[];
  /** What the command's run inherits from those that started it. */
  origin?: Pick<Run, "parent" | "via" | "remote">;
  /** The names that the running function made local. */
  locals?: Set<string>;
}
