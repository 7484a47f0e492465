/** The options of `rm`. */
export const RM_OPTIONS = "r|R|recursive f|force";

/** A program's arguments, sorted into options and operands. */
export interface Options {
  operands: string[];
  /** How many operands came before `--`. Undefined if there was none. */
  dashes?: number;
  /** The values of each option given, under the first of its names. */
  given: Map<string, string[]>;
  /** Whether any of these options was given. */
  has(...names: string[]): boolean;
  /** The last value given for an option. */
  value(name: string): string | undefined;
  /** All values given for these options. */
  values(...names: string[]): string[];
}

/**
 * Reads arguments as `getopt_long` and git do: bundled letters, attached values, abbreviated long
 * options and `--no-` forms. `spec` lists the options that matter, as in "f|force o|output= i?":
 * `=` takes a value, and `?` takes one only if it is attached. Any other option is a plain flag.
 * With "first", options end at the first operand, as they do for a wrapper.
 *
 * Two words in `spec` change the style. "(exact)" allows no abbreviations. "(one-dash)" is exact
 * too, and reads `-name` as `--name`, as Terraform and other Go programs do.
 */
export function parseOptions(args: string[], spec = "", where?: "first"): Options {
  const hasOneDash = spec.includes("(one-dash)");
  const isExact = hasOneDash || spec.includes("(exact)");
  const known = spec.split(" ").map((entry) => ({
    names: entry.replace(/[=?]$/, "").split("|"),
    takes: entry.at(-1),
  }));
  const named = (name: string) => known.find(({ names }) => names.includes(name));
  const abbreviated = (name: string) =>
    named(name) ??
      known.find(({ names }) =>
        !isExact && name !== "" && names.some((full) => full.startsWith(name))
      );
  const given = new Map<string, string[]>();
  const add = (name: string, value?: string) => {
    if (!given.has(name)) given.set(name, []);
    if (value !== undefined) given.get(name)!.push(value);
  };
  const operands: string[] = [];
  let dashes: number | undefined;
  for (let at = 0; at < args.length; at++) {
    const arg = args[at];
    const hasEnded = dashes !== undefined || (where === "first" && operands.length > 0);
    if (hasEnded || arg[0] !== "-" || arg === "-") operands.push(arg);
    else if (arg === "--") dashes = operands.length;
    else if (arg[1] === "-" || hasOneDash) {
      const equals = arg.indexOf("=");
      const name = arg.slice(arg[1] === "-" ? 2 : 1, equals < 0 ? undefined : equals);
      const option = abbreviated(name);
      const negated = !option && name.startsWith("no-") && named(name.slice(3));
      const attached = equals < 0 ? undefined : arg.slice(equals + 1);
      const value = attached ?? (option?.takes === "=" ? args[++at] : undefined);
      if (negated) given.delete(negated.names[0]);
      else add(option?.names[0] ?? name, value);
    } else {
      for (let letter = 1; letter < arg.length; letter++) {
        const { names, takes } = named(arg[letter]) ?? { names: [arg[letter]] };
        if (takes !== "=" && takes !== "?") add(names[0]);
        else {
          add(names[0], arg.slice(letter + 1) || (takes === "=" ? args[++at] : undefined));
          break;
        }
      }
    }
  }
  return {
    operands,
    dashes,
    given,
    has: (...names) => names.some((name) => given.has(name)),
    value: (name) => given.get(name)?.at(-1),
    values: (...names) => names.flatMap((name) => given.get(name) ?? []),
  };
}
