// Command lines. This is the only module that parses arguments.

import { parseArgs } from "node:util";
import { offerNames } from "../text/nearest.ts";
import { messageOf, UsageError, UserError } from "./errors.ts";
import { columns, print, printError } from "./terminal.ts";

/** An option. With `value`, which names its argument in the help, it takes one. */
export interface Option {
  help: string;
  value?: string;
  short?: string;
}

/** What the user typed after a command's name. */
export interface Arguments {
  words: string[];
  flag(name: string): boolean;
  /** The last value given for an option. */
  value(name: string): string | undefined;
  values(name: string): string[];
}

/** Something that a user can run. */
export interface Command {
  name: string;
  summary: string;
  /** The words that it takes, as the help shows them. Without this it takes none. */
  usage?: string;
  options?: Record<string, Option>;
  /** Rewrites what the user typed before it is parsed. */
  arrange?(argv: string[]): string[];
  /** Returns the exit code, where nothing means 0. Throws `UserError` or `UsageError`. */
  run(args: Arguments): number | void | Promise<number | void>;
}

/** The option of every command that reports. */
export const JSON_OPTION: Record<string, Option> = { json: { help: "Print JSON" } };

/** Runs a command and returns its exit code: 0 for success, 1 for a failure, 2 for wrong usage. */
export async function runCommand(command: Command, argv: string[], prefix = ""): Promise<number> {
  const options = { ...command.options, help: { help: "Show this help", short: "h" } };
  try {
    const args = parseArguments(command.arrange?.(argv) ?? argv, options);
    if (args.flag("help")) {
      print(helpOf(command, options, prefix));
      return 0;
    }
    if (!command.usage && args.words.length > 0) {
      throw new UsageError(`Unexpected argument "${args.words[0]}".`);
    }
    return await command.run(args) ?? 0;
  } catch (error) {
    if (error instanceof UsageError) {
      printError(`${error.message}\nSee: ${prefix}${command.name} --help`);
      return 2;
    }
    // The system's errors name their cause and path. Only our own bugs need a trace.
    const isBug = !(error instanceof UserError) && error instanceof Error && !("code" in error);
    printError(isBug ? error.stack ?? error.message : messageOf(error));
    return 1;
  }
}

function parseArguments(argv: string[], options: Record<string, Option>): Arguments {
  const specs = Object.entries(options).map(([name, { value, short }]) => [
    name,
    { type: value ? "string" : "boolean", ...short && { short } },
  ]);
  const { tokens } = parseArgs({
    args: argv,
    options: Object.fromEntries(specs),
    strict: false,
    tokens: true,
  });
  const given = tokens.filter((token) => token.kind === "option");
  for (const { name, rawName, value, inlineValue } of given) {
    if (!Object.hasOwn(options, name)) {
      const names = Object.keys(options).map((name) => `--${name}`);
      throw new UsageError(`Unknown option "${rawName}". ${offerNames(rawName, names)}`);
    }
    const takesValue = options[name].value !== undefined;
    if (takesValue && (value === undefined || (!inlineValue && value.startsWith("--")))) {
      throw new UsageError(`The option ${rawName} needs a value: ${options[name].value}.`);
    }
    if (!takesValue && value !== undefined) {
      throw new UsageError(`The option ${rawName} takes no value.`);
    }
  }
  const named = (name: string) => given.filter((token) => token.name === name);
  return {
    words: tokens.flatMap((token) => token.kind === "positional" ? [token.value] : []),
    flag: (name) => named(name).length > 0,
    value: (name) => named(name).at(-1)?.value,
    values: (name) => named(name).flatMap(({ value }) => value ?? []),
  };
}

function helpOf(command: Command, options: Record<string, Option>, prefix: string): string {
  const rows = Object.entries(options).map(([name, { help, value, short }]) => [
    `  ${short ? `-${short}, ` : ""}--${name}${value ? ` <${value}>` : ""}`,
    help,
  ]);
  const usage = [prefix + command.name, command.usage, "[options]"].filter(Boolean).join(" ");
  return [command.summary, "", `Usage: ${usage}`, "", ...columns(rows)].join("\n");
}
