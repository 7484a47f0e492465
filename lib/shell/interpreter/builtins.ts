// The commands that change the shell's own state.

import { parseOptions } from "../programs/options.ts";
import { formatted } from "../programs/output.ts";
import { asText, BREAK, isFloating, isKnown, OUTPUT, pathFrom, SOME, UNKNOWN } from "../value.ts";
import type { Context } from "./context.ts";
import { fieldsOf, valueOf } from "./expand.ts";
import { itemsOf, variableValue } from "./parameters.ts";
import { distinct, either, type Outcome, type State, success, withVariables } from "./state.ts";
import type { Assignment } from "./syntax.ts";

/** The state after an assignment. */
export function assign(node: Assignment, state: State, context: Context): State {
  const { name, value, index, append } = node;
  context.trace.spend(1 + state.variables.size / 16);
  if (index) valueOf(index, state, context);
  const isList = value.type === "ArrayValue";
  const text = isList
    ? value.elements.flatMap((word) => fieldsOf(word, state, context)).join(BREAK)
    : valueOf(value, state, context);
  const before = append || index ? context.trace.handle(state.variables.get(name) ?? "") : "";
  const joint = before !== "" && (isList || index) ? BREAK : "";
  // Output that the line stores under a name is a value that it chose.
  return withVariables(state, [[name, before + joint + text.replaceAll(OUTPUT, SOME)]]);
}

/** The outcome of a builtin that changes the shell's state. Undefined for any other command. */
export function runBuiltin(
  [name, ...args]: string[],
  state: State,
  context: Context,
): Outcome | undefined {
  const set = (...values: [string, string][]) => success(withVariables(state, values));
  const operands = () => parseOptions(args).operands;
  const list = (variable: string) =>
    itemsOf(context.trace.handle(state.variables.get(variable) ?? ""));
  switch (name) {
    case "cd":
      return success(changeFolder(state, operands()[0] ?? variableValue("HOME", state)));
    case "pushd": {
      const [target = list("dirs")[0] ?? UNKNOWN] = operands();
      const stack = [state.cwd, ...list("dirs")].join(BREAK);
      return success(changeFolder(withVariables(state, [["dirs", stack]]), target));
    }
    case "popd": {
      const [top = ".", ...rest] = list("dirs");
      return success(changeFolder(withVariables(state, [["dirs", rest.join(BREAK)]]), top));
    }
    case "export":
    case "declare":
    case "typeset":
    case "readonly":
    case "local": {
      const options = parseOptions(args);
      const isExport = name === "export" || options.has("x");
      const isLocal = !isExport && name !== "readonly" && !options.has("g");
      return set(...options.operands.flatMap((operand): [string, string][] => {
        const [variable, ...value] = operand.split("=");
        if (isLocal) context.locals?.add(variable);
        const values: [string, string][] = value.length > 0 ? [[variable, value.join("=")]] : [];
        return isExport
          ? [...values, [`export ${options.has("f") ? "function " : ""}${variable}`, ""]]
          : values;
      }));
    }
    case "unset":
      return success(
        withVariables(
          state,
          operands().map((variable) =>
            args.includes("-f") ? [`function ${variable}`, undefined] : [variable, ""]
          ),
        ),
      );
    case "printf":
      return args[0] === "-v"
        ? set([args[1] ?? "", formatted(args.slice(2), context.trace)])
        : undefined;
    case "set": {
      const { operands } = parseOptions(args, "o=", "first");
      const setsArguments = args.includes("--") || operands.length > 0 && operands[0][0] !== "+";
      return setsArguments ? set(["@", operands.join(BREAK)]) : success(state);
    }
    case "shift":
      if (!state.variables.has("@")) return success(state);
      return set(["@", list("@").slice(Number(args[0] ?? 1)).join(BREAK)]);
    case "read":
      return either(read(args, state, context));
    case "mapfile":
    case "readarray":
      return set([
        args.findLast((arg) => /^[a-z_]\w*$/i.test(arg)) ?? "MAPFILE",
        linesOf(context).join(BREAK),
      ]);
    case "exit":
      return either([]);
  }
}

function changeFolder(state: State, target: string): State {
  const cwd = pathFrom(state.cwd, target === "-" ? variableValue("OLDPWD", state) : target);
  return { ...withVariables(state, [["OLDPWD", state.cwd]]), cwd };
}

function linesOf({ stdin, trace, scripts }: Context): string[] {
  // An answer to a script's question may be anything, unlike a variable that nobody set.
  const lines = trace.handle(stdin ?? (scripts ? OUTPUT : UNKNOWN)).split("\n").filter((line) =>
    line !== ""
  );
  return lines.length > 0 ? [...new Set(lines)] : [""];
}

// Any line of the input may be the one that is read.
function read(args: string[], state: State, context: Context): State[] {
  const options = parseOptions(args, "a= d= i= n= N= p= t= u=");
  const array = options.value("a");
  const names = options.operands.length > 0 ? options.operands : ["REPLY"];
  return distinct(
    linesOf(context).map((line) => {
      context.trace.spend(8 + names.length + state.variables.size);
      const fields = line.trim().split(/\s+/);
      if (array) return withVariables(state, [[array, fields.join(BREAK)]]);
      const missing = isFloating(line)
        ? line[0]
        : isKnown(line) && asText(line) === line
        ? ""
        : SOME;
      return withVariables(
        state,
        names.map((name, at) => [
          name,
          (at === names.length - 1 ? fields.slice(at).join(" ") : fields[at]) || missing,
        ]),
      );
    }),
  );
}
