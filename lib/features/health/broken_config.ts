import { hashOf } from "../../base/text/hash.ts";
import { type Layer, lossOf } from "../../core/config/layers.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { cliCommand } from "../../core/project/cli_command.ts";
import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";
import { type Escalate, escalate } from "../../core/protocol/patterns.ts";

/** A warning that a file of the config cannot be read, once in a session for each broken version. */
export function brokenConfigWarning({ scope, text }: Layer, message: string): Escalate<"warn"> {
  const id = `config:${scope === "team" ? "" : `${scope}:`}${hashOf(text)}`;
  return escalate("warn", "hooktalk needs attention", message, { id, every: "session" });
}

/** Tells the user if a file of the config broke during the session, which switches it off. */
export function warnOfBrokenConfig(event: HookEvent<"Stop">, project: Project): Escalate<"warn">[] {
  return readConfigFile(project).layers.filter(({ failure }) => failure !== undefined).map((
    layer,
  ) =>
    brokenConfigWarning(
      layer,
      `${layer.name} cannot be read, so ${lossOf(layer)}.\n` +
        `  ${cliCommand(project, event.cwd)} doctor`,
    )
  );
}
