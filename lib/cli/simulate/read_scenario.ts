import { findNodeAtLocation, type ParseError, parseTree } from "jsonc-parser";
import { UserError } from "../../base/system/errors.ts";
import { listFolder, statOf } from "../../base/system/files.ts";
import { readUserText } from "../../base/system/user_text.ts";
import { isRecord } from "../../base/text/json.ts";
import { describeSyntaxError } from "../../base/text/json_syntax.ts";
import { parseJsonc } from "../../base/text/jsonc.ts";
import { lineAt } from "../../base/text/position.ts";
import { configProblems } from "../../core/config/problems.ts";
import type { Section } from "../../core/config/section.ts";
import { type Scenario, SCENARIO_KEYS, type ScenarioStep } from "./scenario.ts";

const EXAMPLE = '{ "steps": [{ "run": "npm test" }] }';

/** Reads a scenario file. Throws with every mistake in it, each with its line and its fix. */
export function readScenario(file: string): Scenario {
  const text = statOf(file)?.isDirectory ? undefined : readUserText(file);
  if (text === undefined) throw new UserError(`There is no file "${file}". Name a scenario file.`);
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length > 0) {
    const { line, message } = describeSyntaxError(text, errors[0]);
    throw new UserError(`${file}:${line}: ${message}`);
  }
  const value = parseJsonc(text);
  if (!tree || !isRecord(value)) throw new UserError(`${file}:1: Write one object: ${EXAMPLE}`);

  const sections = Object.entries(SCENARIO_KEYS)
    .map(([name, schema]) => ({ name, schema: () => schema }) as Section<object>);
  const problems = configProblems({ text, sections: value }, sections, file);
  if (problems.length > 0) throw new UserError(problems.join("\n"));
  const scenario = value as Partial<Scenario>;
  if (!scenario.steps?.length) throw new UserError(`${file}:1: Add some steps: ${EXAMPLE}`);

  const numbered = (steps: ScenarioStep[], path: (string | number)[]): ScenarioStep[] =>
    steps.map((step, at) => ({
      ...step,
      line: lineAt(text, findNodeAtLocation(tree, [...path, at])?.offset ?? 0),
      steps: step.steps && numbered(step.steps, [...path, at, "steps"]),
    }));
  return { ...scenario, steps: numbered(scenario.steps, ["steps"]) };
}

/** The scenario files that a user named: each file, and all JSON files below each folder. */
export function scenarioFiles(names: string[]): string[] {
  const below = (folder: string): string[] =>
    listFolder(folder).flatMap(({ name, isDirectory }) =>
      isDirectory ? below(`${folder}/${name}`) : /\.jsonc?$/i.test(name) ? `${folder}/${name}` : []
    );
  return names.flatMap((name) => {
    const files = statOf(name)?.isDirectory ? below(name.replace(/(?<=.)\/+$/, "")) : [name];
    if (files.length === 0) {
      throw new UserError(`There is no .json or .jsonc file in "${name}". Put a scenario there.`);
    }
    return files;
  });
}
