import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";
import type * as z from "zod/mini";
import { recordOf } from "../../base/text/json.ts";
import { describeSyntaxError } from "../../base/text/json_syntax.ts";
import { offerNames } from "../../base/text/nearest.ts";
import { oneLine } from "../../base/text/plain.ts";
import { lineAt } from "../../base/text/position.ts";
import { CONFIG_FILE } from "../project/layout.ts";
import type { ConfigFile } from "./read.ts";
import { type Issue, lostPart, pathsOf, salvage, type Section } from "./section.ts";

const JSONC = { allowTrailingComma: true, allowEmptyContent: true };

const TYPE_WORDS: Record<string, string> = {
  array: "a list, in [ and ]",
  object: "an object, in { and }",
  string: "text in double quotes",
  boolean: "true or false, without quotes",
  number: "a number, without quotes",
  int: "a whole number",
};

/** Why the whole config file is out of use. Undefined if it could be read. */
export function configFailure({ text, failure }: ConfigFile): string | undefined {
  if (failure === undefined) return undefined;
  const errors: ParseError[] = [];
  parseTree(text, errors, JSONC);
  const { line, message } = errors.length > 0
    ? describeSyntaxError(text, errors[0])
    : { line: 1, message: `${failure}.` };
  return `${CONFIG_FILE}:${line}: ${message} Until then the team's rules are off and the defaults apply.`;
}

/** Everything that is wrong with the config, or a file like it, each with its line and its fix. */
export function configProblems(
  file: ConfigFile,
  sections: Section<object>[],
  name = CONFIG_FILE,
): string[] {
  const failure = configFailure(file);
  if (failure) return [failure];
  const tree = parseTree(file.text, [], JSONC);
  const at = (node: Node | undefined) => `${name}:${lineAt(file.text, node?.offset ?? 0)}`;
  const report = (path: PropertyKey[], fix: string) =>
    `${at(nodeNear(tree, path))}: ${oneLine(nameOf(path))}: ${fix}`;

  const names = sections.map(({ name }) => name);
  const unknown = Object.keys(file.sections).filter((key) => !["$schema", ...names].includes(key));
  return [
    ...repeatedKeys(tree).map((key) =>
      `${at(key)}: "${oneLine(key.value)}" is given twice and only this one counts. Merge them.`
    ),
    ...unknown.map((key) => report([key], `Unknown key. ${offerNames(key, names)}`)),
    ...sections.flatMap((section) => {
      const raw = file.sections[section.name];
      return salvage(section, raw).issues.flatMap((issue) =>
        pathsOf(issue).map((path) =>
          report(
            [section.name, ...path],
            fixFor(issue, path, section.schema(), raw) +
              (lostPart(section, path) === path ? "" : " Until then this entry is ignored."),
          )
        )
      );
    }),
  ];
}

function nameOf(path: PropertyKey[]): string {
  return path.map((key) => typeof key === "number" ? `[${key}]` : `.${String(key)}`).join("").slice(
    1,
  );
}

function nodeNear(tree: Node | undefined, path: PropertyKey[]): Node | undefined {
  if (!tree || path.length === 0) return tree;
  const node = findNodeAtLocation(tree, path as (string | number)[]);
  if (!node) return nodeNear(tree, path.slice(0, -1));
  return node.parent?.type === "property" ? node.parent : node;
}

function repeatedKeys(node: Node | undefined): Node[] {
  const children = node?.children ?? [];
  const keys = node?.type === "object" ? children.map((property) => property.children![0]) : [];
  const repeats = keys.filter((key, at) => keys.findIndex(({ value }) => value === key.value) < at);
  return [...repeats, ...children.flatMap(repeatedKeys)];
}

function fixFor(issue: Issue, path: PropertyKey[], schema: z.core.$ZodType, raw: unknown): string {
  const value = path.reduce((holder, key) => Reflect.get(Object(holder), key), raw);
  if (issue.code === "unrecognized_keys") {
    return `Unknown key. ${offerNames(String(path.at(-1)), keysAt(schema, issue.path))}`;
  }
  if (value === undefined) return "This key is needed. Add it; until then its entry is ignored.";
  const found = `Found ${oneLine(JSON.stringify(value), 60)}.`;
  if (issue.message !== "Invalid input") return `${found} ${issue.message}`;
  switch (issue.code) {
    case "invalid_value":
      return `${found} ${
        offerNames(typeof value === "string" ? value : "", issue.values.map(String))
      }`;
    case "invalid_type":
      return `${found} Write ${TYPE_WORDS[issue.expected] ?? issue.expected}.`;
    case "too_small":
      return `${found} The least allowed is ${issue.minimum}.`;
    case "too_big":
      return `${found} The most allowed is ${issue.maximum}.`;
    default:
      return `${found} This value is not valid here.`;
  }
}

// The keys that the object at a path may have, seen through optionals, lists and unions.
function keysAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[] {
  const def = recordOf(schema?._zod.def);
  const inner = (child: unknown, rest: PropertyKey[]) => keysAt(child as z.core.$ZodType, rest);
  if (def.innerType) return inner(def.innerType, path);
  if (Array.isArray(def.options)) return def.options.flatMap((option) => inner(option, path));
  if (path.length === 0) return Object.keys(recordOf(def.shape));
  const child = def.element ?? def.valueType ?? recordOf(def.shape)[String(path[0])];
  return child ? inner(child, path.slice(1)) : [];
}
