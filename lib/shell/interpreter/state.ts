import { DOWNLOAD, UNKNOWN } from "../value.ts";

const MOST_STATES = 16;

/** One way that the shell may stand at a point in the line. Never changed in place. */
export interface State {
  readonly cwd: string;
  /** Also holds "@" for the arguments, "dirs" for `pushd`, "function NAME" and "export NAME". */
  readonly variables: ReadonlyMap<string, string>;
}

/** The states that a command may leave, by its exit status. */
export interface Outcome {
  ok: State[];
  failed: State[];
}

/** The outcome of a command that may succeed or fail. */
export function either(states: State[]): Outcome {
  return { ok: states, failed: states };
}

/** The outcome of a command that is taken to succeed. */
export function success(...states: State[]): Outcome {
  return { ok: states, failed: [] };
}

/** The states after a command, whatever its status. */
export function statesOf({ ok, failed }: Outcome): State[] {
  return ok === failed ? ok : distinct([...ok, ...failed]);
}

/** The outcome of taking any one of several ways. */
export function anyOf(outcomes: Outcome[]): Outcome {
  return outcomes.length === 1 ? outcomes[0] : {
    ok: distinct(outcomes.flatMap(({ ok }) => ok)),
    failed: distinct(outcomes.flatMap(({ failed }) => failed)),
  };
}

/** The state with variables set. Undefined makes one unknown again. */
export function withVariables(state: State, values: [string, string | undefined][]): State {
  if (values.every(([name, value]) => state.variables.get(name) === value)) return state;
  const variables = new Map(state.variables);
  for (const [name, value] of values) {
    if (value === undefined) variables.delete(name);
    else variables.set(name, value);
  }
  return { cwd: state.cwd, variables };
}

/** The state with variables set and exported. */
export function withExports(state: State, values: [string, string][]): State {
  return withVariables(state, values.flatMap((pair) => [pair, [`export ${pair[0]}`, ""]]));
}

/** The state that a new shell starts in: it sees only what was exported. */
export function inherited({ cwd, variables }: State): State {
  const passed = [...variables].filter(([name]) =>
    name.startsWith("export ") || variables.has(`export ${name}`)
  );
  return { cwd, variables: new Map(passed) };
}

/** The states without repeats. Too many are merged, and what they disagree on becomes unknown. */
export function distinct(states: State[]): State[] {
  const kept: State[] = [];
  for (const state of states) {
    if (kept.some((other) => isSame(state, other))) continue;
    if (kept.length < MOST_STATES) kept.push(state);
    else {
      const nearest = kept.findLastIndex(({ cwd }) => cwd === state.cwd);
      kept.push(merged(kept.splice(nearest, 1)[0], state));
    }
  }
  return kept;
}

/** One state for each folder. What they disagree on becomes unknown. */
export function coarse(states: State[]): State[] {
  return [...Map.groupBy(states, ({ cwd }) => cwd).values()].map((group) => group.reduce(merged));
}

function isSame(a: State, b: State): boolean {
  if (a.cwd !== b.cwd || a.variables.size !== b.variables.size) return false;
  if (a.variables === b.variables) return true;
  for (const [name, value] of a.variables) if (b.variables.get(name) !== value) return false;
  return true;
}

function merged(a: State, b: State): State {
  const common = (x = UNKNOWN, y = UNKNOWN) =>
    x === y ? x : (x + y).includes(DOWNLOAD) ? DOWNLOAD : UNKNOWN;
  const variables = new Map<string, string>();
  for (const name of [...a.variables.keys(), ...b.variables.keys()]) {
    variables.set(name, common(a.variables.get(name), b.variables.get(name)));
  }
  return { cwd: common(a.cwd, b.cwd), variables };
}
