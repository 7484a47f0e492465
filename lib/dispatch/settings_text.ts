import { findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import type { SettingsProblem } from "../protocol/host_setup.ts";
import { claudeSettingsProblems } from "../providers/claude/settings_problems.ts";
import { messageOf } from "../system/errors.ts";
import { readBytes } from "../system/files.ts";
import { encodingOf } from "../system/user_text.ts";
import { isRecord, tryParseJson } from "../text/json.ts";
import { describeSyntaxError } from "../text/json_syntax.ts";
import { lineAt } from "../text/position.ts";

/** One settings file, as Claude Code takes it. */
export interface SettingsText {
  /** Empty if the file is missing or discarded. */
  settings: Record<string, unknown>;
  /** Why the whole file is discarded. */
  discards: { line: number; message: string }[];
  /** The line that holds the value at a path. */
  lineOf(path: SettingsProblem["path"]): number;
}

/** Reads a settings file. One that Claude Code would discard gives no settings, and says why. */
export function readSettings(path: string): SettingsText {
  let text = "";
  const lineOf: SettingsText["lineOf"] = (at) => {
    const tree = parseTree(text);
    return lineAt(text, (tree && findNodeAtLocation(tree, [...at]))?.offset ?? 0);
  };
  const discard = (cause: string, line = 1) => {
    const discards = [{ line, message: `No hook in this file runs. ${cause}` }];
    return { settings: {}, discards, lineOf };
  };
  try {
    const bytes = readBytes(path) ?? new Uint8Array();
    text = new TextDecoder(encodingOf(bytes)).decode(bytes);
    if (encodingOf(bytes) !== "utf-8" && bytes[0] !== 0xff) return discard("Save it as UTF-8.");
  } catch (error) {
    return discard(`${messageOf(error)}.`);
  }
  const settings = text.trim() === "" ? {} : tryParseJson(text);
  if (!isRecord(settings)) {
    const errors: ParseError[] = [];
    parseTree(text, errors, { disallowComments: true });
    if (errors.length === 0) return discard("It must hold one object, in { and }.");
    const { line, message } = describeSyntaxError(text, errors[0]);
    return discard(message, line);
  }
  if (settings.hooks !== undefined && !isRecord(settings.hooks)) {
    return discard('Make "hooks" an object with a key for each event.', lineOf(["hooks"]));
  }
  const discards = claudeSettingsProblems(settings).filter(({ fatal }) => fatal)
    .map(({ path, message }) => ({ line: lineOf(path), message }));
  return { settings: discards.length > 0 ? {} : settings, discards, lineOf };
}
