import * as z from "zod/mini";
import { nearest } from "../../base/text/nearest.ts";
import { described, option, text } from "../../core/config/fields.ts";
import { pathsOf, salvage, type Section } from "../../core/config/section.ts";
import { checkPatterns } from "./pattern_problems.ts";

/** What a built-in rule does when it matches. */
export type Setting = "deny" | "ask" | "off";

/** The built-in rules, and what each does unless the config says otherwise. */
export const DEFAULT_SETTINGS = {
  path: "deny",
  sudo: "deny",
  push: "ask",
  destructive: "deny",
  secrets: "deny",
  "self-protection": "ask",
} as const;

/** The name of a built-in rule. */
export type BuiltinRule = keyof typeof DEFAULT_SETTINGS;

/** The tools that must be run from PATH, unless the config names others. */
export const DEFAULT_PATH_TOOLS = ["ctx"];

type Patterns = string | string[];
type PatternCheck = typeof checkPatterns;

/** A rule of the team. It matches if any of `command`, `read` and `write` does. */
export interface TeamRule {
  id?: string;
  command?: Patterns;
  read?: Patterns;
  write?: Patterns;
  decision?: "deny" | "ask";
  reason?: string;
  examples?: { match?: string[]; noMatch?: string[] };
}

/** The `gate` section of the config. */
export interface GateConfig {
  pathTools?: string[];
  builtin?: Partial<Record<BuiltinRule, Setting>>;
  exempt?: { rule: BuiltinRule; command?: Patterns; path?: Patterns }[];
  rules?: TeamRule[];
}

const RULE_KEYS = ["id", "command", "read", "write", "decision", "reason", "examples"];
const NOTE_KEYS = ["name", "message", "description", "comment", "note", "remark"];

function patterns(
  help: string,
  check?: z.core.$ZodCheck<Patterns>,
): z.ZodMiniOptional<z.ZodMiniType<Patterns>> {
  return option(
    z.union([text(), z.array(text())], "Write text in double quotes, or a list of such texts.")
      .check(...check ? [check] : []),
    help,
  );
}

function ruleSchema(check?: PatternCheck): z.ZodMiniType<TeamRule> {
  return z.strictObject({
    id: option(text(), "Names the rule in reasons and in the log."),
    command: patterns(
      'A program with the words and options that matter, such as "npm install".',
      check?.("command"),
    ),
    read: patterns("Globs of files that must not be read.", check?.("glob")),
    write: patterns("Globs of files that must not be changed.", check?.("glob")),
    decision: option(z.enum(["deny", "ask"]), 'Default "deny".'),
    reason: option(text(), "What the agent should do instead."),
    examples: option(
      z.strictObject({
        match: option(z.array(text()), "Command lines that the rule must match."),
        noMatch: option(z.array(text()), "Command lines that the rule must not match."),
      }),
      "Tests of the rule, which `doctor` runs.",
    ),
  }).check(
    z.superRefine(explainStrangeKeys, { when: () => true }),
    z.refine(
      (rule) => Boolean(rule.command ?? rule.read ?? rule.write),
      'Add "command", "read" or "write"; until then the rule matches nothing.',
    ),
  );
}

// Most unknown keys are only dropped, so one that switches its rule off needs its own message.
function explainStrangeKeys(input: unknown, { issues }: z.core.ParsePayload): void {
  for (const issue of [...issues]) {
    if (issue.code !== "unrecognized_keys" || issue.path?.length) continue;
    for (const key of issue.keys.filter((key) => !keyMeantBy(key))) {
      const message = "The key is unknown, so this rule is off until it is corrected or removed. " +
        `A rule's keys are ${RULE_KEYS.join(", ")}.`;
      issues.push({ code: "custom", path: [key], message, input });
      issue.keys.splice(issue.keys.indexOf(key), 1);
    }
  }
}

/** The `gate` section without its rules, which `readRule` validates one by one. */
export function settingsSchema(): z.ZodMiniType<Omit<GateConfig, "rules">> {
  return z.strictObject(settingFields());
}

function settingFields(check?: PatternCheck) {
  const setting = (rule: BuiltinRule, help: string) =>
    option(z.enum(["deny", "ask", "off"]), `${help} Default "${DEFAULT_SETTINGS[rule]}".`);
  const exemption = z.strictObject({
    rule: described(z.enum(Object.keys(DEFAULT_SETTINGS) as BuiltinRule[]), "A built-in rule."),
    command: patterns(
      "The exact command that the rule lets through. * stands for any text.",
      check?.("exemption"),
    ),
    path: patterns("Globs of files that secrets or self-protection lets through.", check?.("glob")),
  });
  return {
    pathTools: option(z.array(text()), 'Tools that must be run from PATH. Default ["ctx"].'),
    builtin: option(
      z.strictObject({
        path: setting("path", "Running one of pathTools by a path."),
        sudo: setting("sudo", "Running as another user."),
        push: setting("push", "git push."),
        destructive: setting("destructive", "Destroying work, and running downloads."),
        secrets: setting("secrets", "Reading .env files, private keys and credentials."),
        "self-protection": setting("self-protection", "Changing the hooks or their settings."),
      }),
      "What each built-in rule does.",
    ),
    exempt: option(z.array(exemption), "Exceptions to the built-in rules."),
  };
}

/** The whole `gate` section. Tool calls do without it, so its pattern checks cost them nothing. */
export const gateSection: Section<GateConfig> = {
  name: "gate",
  schema: () =>
    z.strictObject({
      ...settingFields(checkPatterns),
      rules: option(z.array(ruleSchema(checkPatterns)), "The team's own rules."),
    }),
};

/** The patterns of a key that holds one or a list of them. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** A rule with its defaults. */
export interface ReadRule extends TeamRule {
  id: string;
  /** An unknown key that may have been meant to narrow the rule, which is then off. */
  strangeKey?: string;
}

/** Validates the rule at an index of `rules`. No mistake in it makes it broader or stricter. */
export function readRule(raw: unknown, index: number): ReadRule {
  const { value, issues } = salvage({ name: "rule", schema: ruleSchema }, raw);
  const faulty = issues.flatMap(pathsOf).filter((path) => path.length > 0).map(([key]) =>
    String(key)
  );
  const meant = faulty.map(keyMeantBy);
  return {
    ...value,
    id: value.id ?? `rules[${index}]`,
    decision: value.decision ?? (meant.includes("decision") ? "ask" : "deny"),
    strangeKey: faulty.find((_, at) => meant[at] === undefined),
  };
}

// Short keys such as "if" and "cwd" are close to "id" without being slips for it.
function keyMeantBy(key: string): string | undefined {
  const meant = nearest(key, [...RULE_KEYS, ...NOTE_KEYS]);
  const lower = key.toLowerCase();
  return meant === lower || (key.length > 2 && meant?.[0] === lower[0]) ? meant : undefined;
}
