/** A program that a line may run. Its strings are values, which may be partly unknown. */
export interface Run {
  /** The first word, as the shell would look it up. */
  program: string;
  /** The program without its folder. */
  name: string;
  args: string[];
  cwd: string;
  /** What flows in. Undefined if the line gives it no input. */
  stdin?: string;
  /** The files on this machine that flow in, by `<` or from `cat`. */
  stdinFiles?: string[];
  /** Stands for its output, if the line passes that on or saves it. Undefined if it is printed. */
  gives?: object;
  /** What reaches it by its input or its words: the `gives` of other runs, and reads by `<`. */
  takes?: object[];
  /** The command as the line spells it. Undefined if another program starts it. */
  written?: string;
  /** The variables that the line has set by then. */
  variables?: ReadonlyMap<string, string>;
  /** The scripts on disk through which the line reaches it, outermost first: "npm run reset". */
  via?: string[];
  /** Where it runs, if not on this machine: "ssh web1". */
  remote?: string;
  /** The run that started it: a wrapper, a shell, or the program whose script it is in. */
  parent?: Run;
}

/** A file that a call may read or change. */
export interface Access {
  kind: "read" | "write";
  /** Absolute or floating. It may be a glob. */
  path: string;
  /** Whether all that lies below the path is affected too. */
  tree?: boolean;
  /** For a write: whether what was there goes, as it does not when appending or changing a mode. */
  loses?: "removed" | "overwritten";
  /** For a write: the text that it puts in, where the line tells. */
  text?: string;
  /**
   * The run that does it, which tells whether this is in a script or on another machine. Undefined
   * for a file tool. For the redirection of a group or a function, its `program` is empty.
   */
  run?: Run;
  /** The command that does it. Empty for a file tool. */
  words: string[];
}

/** Something that a program starts: a command, or a script for a new shell. */
export interface Launch {
  words?: string[];
  script?: string;
  /** Relative to the folder of the program that starts it. */
  cwd?: string;
  env?: [string, string][];
  /** False if the program keeps its input to itself. */
  stdin?: false;
  /** Whether the command runs in the calling shell, as with `command cd`. */
  inShell?: boolean;
  /** The `$0` and the arguments of `script`. */
  args?: string[];
  /** The scripts on disk that it comes from, outermost first. */
  via?: string[];
  /** Where it runs, if not where the program does. `cwd` is then a folder over there. */
  remote?: string;
  /** Whether it was read out of inline code, where what cannot be followed is no problem. */
  isInline?: true;
  /** A file that the program itself reads or changes, with a path like `cwd`. */
  access?: Pick<Access, "kind" | "path" | "loses" | "text">;
}

/** The words of a run. */
export function wordsOf({ program, args }: Run): string[] {
  return [program, ...args];
}

/** The runs that started a run, innermost first. */
export function startersOf({ parent }: Run): Run[] {
  return parent ? [parent, ...startersOf(parent)] : [];
}

/** A package's name alone, from `a@5`, `npm:@scope/a@next`, `host/a@v1` or `a[extra]==1`. */
export function withoutVersion(word: string): string {
  return /^(?:npm:)?(@?\w[\w./-]*)(?:$|(?<!\/)[@[<>]|[=~!]=)/.exec(word)?.[1] ?? word;
}

/** Whether a list of words with spaces between has this one. Unlike a pattern, it needs no compiling. */
export function isAmong(words: string, word = ""): boolean {
  return word !== "" && words.includes(word) && !word.includes(" ") &&
    ` ${words} `.includes(` ${word} `);
}

/** The entry of a table whose key, a list of names with spaces between, has this name. */
export function lookUp<T>(table: Record<string, T>, name: string): T | undefined {
  for (const names in table) if (isAmong(names, name)) return table[names];
}
