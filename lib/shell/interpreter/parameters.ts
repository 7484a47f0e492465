import { asGlob, asText, BREAK, isGlob, isKnown, matchesName, SOME, UNKNOWN } from "../value.ts";
import type { State } from "./state.ts";
import type { ParameterExpansionPart, Word } from "./syntax.ts";

const LONGEST_TRIMMED = 256;

/** The items of an array, or of the arguments. */
export function itemsOf(list: string): string[] {
  return list === "" ? [] : list.split(BREAK);
}

/** The value of `$name`. */
export function variableValue(name: string, { cwd, variables }: State): string {
  if (name === "PWD") return cwd;
  const all = name === "#" ? variables.get("@") : undefined;
  if (all !== undefined && isKnown(all) && !isGlob(all)) return String(itemsOf(all).length);
  if (/^([$!?#-]|RANDOM|BASHPID|PPID|UID)$/.test(name)) return SOME;
  const isArgument = /^([1-9]\d*|[@*])$/.test(name);
  const list = variables.get(isArgument ? "@" : name);
  if (list === undefined) return UNKNOWN;
  if (name === "@" || name === "*") return name === "@" ? list : list.replaceAll(BREAK, " ");
  return list.split(BREAK)[isArgument ? Number(name) - 1 : 0] ?? "";
}

/** The value of `${...}`. `valueOf` expands the words inside it, which may run commands. */
export function parameterValue(
  { parameter, prefix, index, operation }: ParameterExpansionPart,
  state: State,
  valueOf: (word: Word) => string,
): string {
  let value = index ? element(parameter, valueOf(index), state) : variableValue(parameter, state);
  if (prefix) value = prefix === "#" ? SOME : variableValue(value, state);
  if (!operation) return value;
  const [first = "", second] = Object.values(operation)
    .filter((field): field is Word => field?.type === "Word").map(valueOf);
  const { operator } = operation;
  switch (operation.type) {
    case "Default": {
      // A variable that the line did not set is taken to have its default.
      const isUnset = value === UNKNOWN ||
        (value === "" && (operator[0] === ":" || /^\d/.test(parameter)));
      if (operator.endsWith("+")) return value === "" ? "" : first;
      // The shell would stop rather than go on with nothing.
      if (operator.endsWith("?")) return isUnset && value === "" ? SOME : value;
      return isUnset ? first : value;
    }
    case "Remove":
      return value.split(BREAK).map((item) => trimmed(item, operator, first)).join(BREAK);
    case "Replace":
      if (/[*?[]/.test(first) || operator.length > 1 && operator !== "//") break;
      if (value.length * (second?.length ?? 0) > LONGEST_TRIMMED ** 2 || first === "") break;
      return value[operator === "/" ? "replace" : "replaceAll"](first, () => second ?? "");
    case "CaseModification":
      if (operator.length === 1) break;
      return operator === "^^" ? value.toUpperCase() : value.toLowerCase();
    case "Slice": {
      const start = Number(first) - (parameter === "@" ? 1 : 0);
      if (value === UNKNOWN || !(start >= 0)) break;
      const end = second === undefined ? undefined : start + Number(second);
      const isList = parameter === "@" || index?.text === "@";
      return isList ? itemsOf(value).slice(start, end).join(BREAK) : value.slice(start, end);
    }
  }
  return value === UNKNOWN ? UNKNOWN : SOME;
}

function element(name: string, index: string, state: State): string {
  const list = state.variables.get(name);
  if (list === undefined || index === "@") return list ?? UNKNOWN;
  return index === "*" ? list.replaceAll(BREAK, " ") : itemsOf(list).at(Number(index) || 0) ?? "";
}

function trimmed(value: string, operator: string, pattern: string): string {
  if (value.length + pattern.length > LONGEST_TRIMMED || !isKnown(pattern)) return SOME;
  const glob = asGlob(`x${pattern}`);
  const fromStart = operator[0] === "#";
  for (let step = 0; step <= value.length; step++) {
    const size = operator.length === 1 ? step : value.length - step;
    const cut = fromStart ? size : value.length - size;
    const [head, tail] = [value.slice(0, cut), value.slice(cut)];
    // The "x" keeps a leading dot from being special, as it is in file names.
    if (matchesName(glob, `x${asText(fromStart ? head : tail)}`)) return fromStart ? tail : head;
  }
  return value;
}
