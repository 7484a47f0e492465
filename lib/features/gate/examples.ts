import { oneLine } from "../../base/text/plain.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import { placesOf } from "../../core/project/places.ts";
import type { Project } from "../../core/project/project.ts";
import { DEFAULT_SETTINGS, readRule } from "./config.ts";
import { judge, rawGateConfig } from "./judge.ts";

/** One message, with its fix, for each example that a rule of the team gets wrong. */
export async function failedRuleExamples(project: Project): Promise<string[]> {
  const { rules } = rawGateConfig(project);
  const builtin = Object.fromEntries(Object.keys(DEFAULT_SETTINGS).map((rule) => [rule, "off"]));
  const failures = (Array.isArray(rules) ? rules : []).map(async (raw, at) => {
    const { id, examples, strangeKey } = readRule(raw, at);
    const start = `${CONFIG_FILE}: rule "${oneLine(id)}"`;
    if (strangeKey) {
      return [
        `${start} is off because of its unknown key "${
          oneLine(strangeKey)
        }". Correct or remove the key.`,
      ];
    }
    const matched = new Set<string>();
    for (const command of [...examples?.match ?? [], ...examples?.noMatch ?? []]) {
      const call = { kind: "shell" as const, command, cwd: project.root, paths: [] };
      const { gates } = await judge(call, { builtin, rules: [raw] }, placesOf(project));
      if (gates.some(({ rule }) => rule !== "unjudged")) matched.add(command);
    }
    const matches = (command: string) => matched.has(command);
    return [
      ...(examples?.match ?? []).filter((command) => !matches(command)).map((command) =>
        `${start} does not match its example \`${
          oneLine(command)
        }\`. Widen the rule, or correct the example, which must be a command line.`
      ),
      ...(examples?.noMatch ?? []).filter(matches).map((command) =>
        `${start} matches \`${
          oneLine(command)
        }\`, which it must not. Narrow the rule, for instance with a "!" pattern, or correct the example.`
      ),
    ];
  });
  return (await Promise.all(failures)).flat();
}
