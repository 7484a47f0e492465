import { readConfig } from "../config/read.ts";
import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { ask, deny, type Gate } from "../protocol/patterns.ts";
import { basename } from "../system/paths.ts";
import { gateSection } from "./config.ts";
import { parseCommands } from "./shell.ts";

const DEFAULTS = { path: "deny", sudo: "deny", push: "ask" } as const;
const GIT_VALUE_OPTIONS = ["-C", "-c", "--git-dir", "--work-tree", "--namespace"];

type Finding = { rule: keyof typeof DEFAULTS; reason: string };

/** Judges a tool call against the rules. No message means that the gate abstains. */
export function judgeToolCall({ tool }: HookEvent<"PreToolUse">, project: Project): Gate[] {
  if (tool.command === undefined) return [];
  const { pathTools = ["ctx"], builtin } = readConfig(project, gateSection);
  const { commands, errors } = parseCommands(tool.command);
  const gates = commands.flatMap((words) => check(words, pathTools) ?? []).flatMap((finding) => {
    const setting = builtin?.[finding.rule] ?? DEFAULTS[finding.rule];
    if (setting === "off") return [];
    const reason = `hooktalk rule "${finding.rule}": ${finding.reason}`;
    return [(setting === "deny" ? deny : ask)(reason, { rule: finding.rule })];
  });
  if (errors.length === 0) return gates;
  return [
    ...gates,
    ask(`hooktalk could not parse this command: ${errors[0]}.`, { rule: "unjudged" }),
  ];
}

function check([program, ...args]: string[], pathTools: string[]): Finding | undefined {
  const name = basename(program);
  const target = name === "go" && args[0] === "run"
    ? args.slice(1).find((arg) => !arg.startsWith("-"))
    : program;
  if (target?.includes("/") && pathTools.includes(basename(target))) {
    return { rule: "path", reason: `Run \`${basename(target)}\` from PATH, not as \`${target}\`.` };
  }
  if (name === "sudo") {
    return { rule: "sudo", reason: "`sudo` is not for agents. Ask the user to run the command." };
  }
  const subcommand = args.find((arg, at) =>
    !arg.startsWith("-") && !GIT_VALUE_OPTIONS.includes(args[at - 1])
  );
  if (name === "git" && subcommand === "push") {
    return {
      rule: "push",
      reason: "`git push` publishes commits, so it needs the user's approval.",
    };
  }
}
