import { parse, type ParseError } from "jsonc-parser";
import type { HostSetup, SettingsProblem } from "../protocol/host_setup.ts";
import { messageOf } from "../system/errors.ts";
import { readBytes } from "../system/files.ts";
import { resolvePath } from "../system/paths.ts";
import { encodingOf } from "../system/user_text.ts";
import { isRecord } from "../text/json.ts";
import { describeSyntaxError } from "../text/json_syntax.ts";
import { oneLine } from "../text/plain.ts";
import { lineAt } from "../text/position.ts";
import { nodeAt } from "./json_edit.ts";

/** A host's settings file as it stands. */
export interface SettingsFile {
  setup: HostSetup;
  /** Relative to the repo. */
  name: string;
  /** The exact text, BOM included. Undefined if the file is missing or is not UTF-8. */
  text?: string;
  /** What keeps its hooks from running, each as "file:line: cause and fix". */
  problems: Problem[];
}

interface Problem {
  message: string;
  fatal: boolean;
  /** Whether it is a setting that turns hooks off, rather than a slip. */
  isSwitch?: boolean;
}

/** The names of a host's settings files in a repo. */
export function settingsNamesOf({ settingsFile, localSettingsFile }: HostSetup): string[] {
  return localSettingsFile ? [settingsFile, localSettingsFile] : [settingsFile];
}

/** Reads a settings file and checks that the host would use it. */
export function readSettingsFile(root: string, setup: HostSetup, name: string): SettingsFile {
  let bytes: Uint8Array | undefined;
  try {
    bytes = readBytes(resolvePath(root, name));
  } catch (error) {
    const cause = messageOf(error).split(":")[0];
    const message = `${name}:1: Cannot read this file (${cause}). Make it a readable file.`;
    return { setup, name, problems: [{ message, fatal: true }] };
  }
  if (!bytes) return { setup, name, problems: [] };
  const text = strictUtf8(bytes);
  const found = text === undefined
    ? [{ line: 1, message: "This file is not UTF-8. Save it as UTF-8.", fatal: true }]
    : problemsIn(text.replace(/^\ufeff/, ""), setup);
  const problems = found.map(({ line, ...problem }) => ({
    ...problem,
    message: `${name}:${line}: ${problem.message}`,
  }));
  return { setup, name, text, problems };
}

function strictUtf8(bytes: Uint8Array): string | undefined {
  if (encodingOf(bytes) !== "utf-8") return undefined;
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

function problemsIn(
  text: string,
  setup: HostSetup,
): (Problem & { line: number })[] {
  if (text.trim() === "") return [];
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { disallowComments: !setup.allowsComments });
  if (errors.length > 0) {
    const { line, message } = describeSyntaxError(text, errors[0]);
    return [{ line, message: `${setup.label} would ignore this file. ${message}`, fatal: true }];
  }
  const problems = [
    ...shapeProblems(settings),
    ...isRecord(settings) ? setup.problems(settings) : [],
  ];
  return problems.map(({ path, message, fatal }) => ({
    line: lineAt(text, nodeAt(text, path)?.offset ?? 0),
    message,
    fatal,
    isSwitch: !fatal && nodeAt(text, path)?.type === "boolean",
  }));
}

function shapeProblems(settings: unknown): SettingsProblem[] {
  const wrong = (path: string[], message: string) => [{ path, message, fatal: true }];
  if (!isRecord(settings)) return wrong([], "The settings must be one object. Wrap them in { }.");
  const { hooks = {} } = settings;
  if (!isRecord(hooks)) {
    return wrong(["hooks"], 'Make "hooks" an object with a key for each event.');
  }
  // Hosts keep switches beside the events, and only events start with a capital.
  return Object.keys(hooks).filter((key) => /^[A-Z]/.test(key) && !Array.isArray(hooks[key]))
    .flatMap((key) => wrong(["hooks", key], `Make "${oneLine(key)}" a list, in [ and ].`));
}
