// Most lines are simple commands with operators between them. Reading those here spares loading
// the full parser, which would take longer than all the rest of the analysis.

import { isAmong } from "../programs/run.ts";
import type { Statement, SyntaxNode } from "./syntax.ts";

const LONGEST = 2000;
const PART =
  /([\w@%+=:,./~^-]+|[*?]|\$[A-Za-z_]\w*|'[^']*'|"(?:[^"$`\\]|\\[^"$`\\\n]|\$(?=[A-Za-z_]))*")/;
const TOKEN =
  /[ \t]*(?:(&&|\|\||[|;\n]|$)|(?:(\d)?(>>|>&|>|<)[ \t]*)?((?:[^\s"'&|;<>]|'[^']*'|"[^"]*")+))/y;
// Keywords, and the builtins whose arguments are assignments.
const NOT_PLAIN =
  "if then else elif fi for select in while until do done case esac function time coproc " +
  "export declare typeset local readonly alias";

/** The syntax of a plain line, with the fields that the interpreter reads. Else undefined. */
export function parsePlain(text: string): SyntaxNode | undefined {
  if (text.length > LONGEST) return undefined;
  const statements: object[] = [];
  let [pipelines, operators, stages]: [object[], string[], object[]] = [[], [], []];
  let [prefix, words, redirects]: object[][] = [[], [], []];
  for (TOKEN.lastIndex = 0;;) {
    const token = TOKEN.exec(text);
    if (!token) return undefined;
    const [, separator, number, operator, written] = token;
    if (written !== undefined) {
      const isFirst = !operator && words.length === 0;
      const name = isFirst ? /^([A-Za-z_]\w*)=/.exec(written)?.[1] : undefined;
      const word = wordOf(name ? written.slice(name.length + 1) : written);
      // Digits before `>` are a descriptor, and other words there are too rare to matter.
      const isJoined = isAmong("< >", text[TOKEN.lastIndex]);
      if (!word || isJoined || isFirst && isSpecial(written)) return undefined;
      const descriptor = number && { type: "FileDescriptor", value: Number(number) };
      if (operator) redirects.push({ type: "Redirect", operator, descriptor, target: word });
      else if (name) prefix.push({ type: "Assignment", name, value: word });
      else words.push(word);
      continue;
    }
    if (words.length + prefix.length === 0) {
      const isBlank = redirects.length + stages.length + pipelines.length === 0;
      if (!isBlank || separator.trim() !== "") return undefined;
    } else {
      stages.push({ type: "Command", name: words[0], args: words.slice(1), prefix, redirects });
      [prefix, words, redirects] = [[], [], []];
      if (separator === "|") continue;
      pipelines.push({ type: "Pipeline", prefixes: [], commands: stages });
      stages = [];
      if (separator.length === 2) operators.push(separator);
      else {
        statements.push({ type: "AndOr", commands: pipelines, operators });
        [pipelines, operators] = [[], []];
      }
    }
    if (separator === "") {
      const commands = statements as Statement[];
      return { type: "Script", commands, pos: 0, end: text.length, shebang: undefined };
    }
  }
}

function isSpecial(first: string): boolean {
  return isAmong(NOT_PLAIN, first) || first.includes("+=") && /^\w+\+=/.test(first);
}

function wordOf(text: string): object | undefined {
  // Unlike a global match, this has V8 make no machine code.
  const pieces = text.split(PART).filter((_, at) => at % 2 === 1);
  if (pieces.join("") !== text) return undefined;
  const parts = pieces.map((piece) => {
    const inside = piece.slice(1, -1);
    if (piece[0] === "'") return { type: "SingleQuoted", value: inside };
    if (piece === "*" || piece === "?") return { type: "Glob", text: piece };
    if (piece[0] !== '"') return partOf(piece);
    return { type: "DoubleQuoted", text: piece, parts: inside.split(/(\$\w+)/).map(partOf) };
  });
  return { type: "Word", text, parts };
}

function partOf(text: string): object {
  return { type: text[0] === "$" ? "SimpleExpansion" : "Literal", text, value: text };
}
