/** What hooks want done. */
export interface Effects {
  /** Texts for the model's next request. At PreCompact the reader is the summariser. */
  toModel: string[];
  /** Texts to show to the user. They come from other programs, so show them as plain text. */
  toUser: string[];
  /**
   * - `block`: drop the prompt, tool call or compaction. At Stop and SubagentStop, go on working.
   * - `ask`: run the tool only if the user agrees. `toUser` says why.
   * - `allow`: run the tool without your own permission prompt.
   *
   * Undefined if the hooks have no opinion.
   */
  decision?: "block" | "ask" | "allow";
  /** Why, for `block` and `ask`. It is also in `toModel` or `toUser`, wherever it belongs. */
  reason?: string;
  /** End the turn after this action, without firing Stop. */
  halt?: boolean;
  /** Run the tool with these arguments instead. */
  updatedInput?: Record<string, unknown>;
}

/** One hook's run, and its own share of the effects. */
export interface HookRun extends Effects {
  /** The command line. */
  command: string;
  /** How long it took. */
  milliseconds: number;
  /** Why it gave no usable answer: a crash, a timeout or bad JSON. Worth logging. */
  failure?: string;
  /** Only for an `async` hook, which is still running: its run once it has ended. */
  background?: Promise<HookRun>;
}

/** The merged effects of every hook of one event. */
export interface DispatchResult extends Effects {
  /** The hooks that ran, in the order in which they ended. */
  runs: HookRun[];
}

const STRONGEST_FIRST = ["block", "ask", "allow"] as const;

/** Merges the runs of one event: block beats ask, and ask beats allow. */
export function mergeRuns(runs: HookRun[]): DispatchResult {
  const winner = winnerOf(runs);
  return {
    toModel: runs.flatMap(({ toModel }) => toModel),
    toUser: runs.flatMap(({ toUser }) => toUser),
    decision: winner?.decision,
    reason: winner?.reason,
    halt: runs.some(({ halt }) => halt),
    updatedInput: runs.findLast(({ updatedInput }) => updatedInput)?.updatedInput,
    runs,
  };
}

/** Leaves a tool call one reason, and denies an `ask` that nobody can answer. */
export function settleCall(runs: HookRun[], attended: boolean): void {
  const winner = winnerOf(runs);
  for (const run of runs.filter((run) => run !== winner)) {
    run.toModel = run.toModel.filter((text) => text !== run.reason);
    run.toUser = run.toUser.filter((text) => text !== run.reason);
  }
  if (winner?.decision !== "ask" || attended) return;
  winner.decision = "block";
  winner.toModel.unshift(winner.reason!);
}

/** Takes back the context that was meant for a blocked prompt. */
export function settlePrompt(runs: HookRun[]): void {
  if (winnerOf(runs)?.decision !== "block") return;
  for (const run of runs) if (!run.halt) run.toModel = [];
}

/** Lets a stop through although hooks refuse it, and tells the user why if there is a notice. */
export function overrule(runs: HookRun[], notice?: string): void {
  if (notice) winnerOf(runs)?.toUser.push(notice);
  for (const run of runs) run.decision = run.reason = undefined;
}

function winnerOf(runs: HookRun[]): HookRun | undefined {
  return STRONGEST_FIRST.map((wanted) => runs.findLast(({ decision }) => decision === wanted))
    .find(Boolean);
}
