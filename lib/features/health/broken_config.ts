import { hashOf } from "../../base/text/hash.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { cliCommand } from "../../core/project/cli_command.ts";
import { CONFIG_FILE } from "../../core/project/layout.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { type Escalate, escalate } from "../../core/protocol/patterns.ts";

/** A warning that the config cannot be read, once in a session for each broken version of it. */
export function brokenConfigWarning(configText: string, message: string): Escalate<"warn"> {
  const throttle = { id: `config:${hashOf(configText)}`, every: "session" };
  return escalate("warn", "hooktalk needs attention", message, throttle);
}

/** Tells the user if the config broke during the session, which switches the team's rules off. */
export function warnOfBrokenConfig(
  event: HookEvent<"Stop">,
  project: Project,
): Escalate<"warn"> | undefined {
  const { text, failure } = readConfigFile(project);
  if (failure === undefined) return undefined;
  return brokenConfigWarning(
    text,
    `${CONFIG_FILE} cannot be read, so the team's rules are off and the defaults apply.\n` +
      `  ${cliCommand(project, event.cwd)} doctor`,
  );
}
