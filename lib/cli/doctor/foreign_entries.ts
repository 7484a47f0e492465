// Reads the entries of other tools. None of them is ever run.

import { recordOf, stringOf } from "../../base/text/json.ts";
import { type JsonPath, nodeAt } from "../../base/text/json_node.ts";
import { nearest, offerNames } from "../../base/text/nearest.ts";
import { oneLine } from "../../base/text/plain.ts";
import { lineAt } from "../../base/text/position.ts";
import type { HostSetup } from "../../core/protocol/host_setup.ts";
import { scriptOfCommand } from "../../install/settings/entry_command.ts";
import type { SettingsFile } from "../../install/settings/settings_file.ts";
import { parseSettings } from "../../install/settings/settings_merge.ts";
import { fault, type Finding, warning } from "./finding.ts";
import { checkMatcher } from "./matchers.ts";
import { missingScripts } from "./missing_scripts.ts";

/** Misspelt events, dead matchers, missing scripts and timeouts in the wrong unit. */
export function checkForeignEntries(root: string, { setup, name, text }: SettingsFile): Finding[] {
  const source = (text ?? "").replace(/^\ufeff/, "");
  const placeOf = (...path: JsonPath) =>
    `${name}:${lineAt(source, nodeAt(source, ["hooks", ...path])?.offset ?? 0)}`;
  const findings: Finding[] = [];
  for (const [event, groups] of Object.entries(recordOf(parseSettings(text).hooks))) {
    // Hosts keep switches and lists of names beside the events.
    if (!Array.isArray(groups) || groups.every((group) => typeof group === "string")) continue;
    if (!setup.events.includes(event)) findings.push(unknownEvent(setup, event, placeOf(event)));
    for (const [at, { matcher, hooks }] of groups.map(recordOf).entries()) {
      const handlers = Array.isArray(hooks) ? hooks.map(recordOf) : [];
      const isOwn = ({ command }: Record<string, unknown>) => scriptOfCommand(String(command));
      // The kit's own matchers may name tools that only some versions of a host have.
      const isBuiltIn = handlers.every((handler) => isOwn(handler)?.includes("/hooktalk/"));
      if (typeof matcher === "string" && !isBuiltIn) {
        findings.push(...checkMatcher(setup, event, matcher, placeOf(event, at, "matcher")));
      }
      for (const [index, handler] of handlers.entries()) {
        if (isOwn(handler)) continue;
        const place = placeOf(event, at, "hooks", index);
        findings.push(...checkTimeout(setup, handler.timeout, place));
        const command = stringOf(handler.command);
        for (const path of command ? missingScripts(root, setup, command, handler.args) : []) {
          const message = `${place}: This hook runs ${oneLine(path)}, which does not exist.`;
          findings.push(fault("foreign-script", message, "Correct the path, or remove the hook."));
        }
      }
    }
  }
  return findings;
}

function unknownEvent({ label, events }: HostSetup, event: string, place: string): Finding {
  const message = `${place}: ${label} has no event "${
    oneLine(event, 60)
  }", so its hooks never run.`;
  // A name that resembles none may come from a newer version of the host.
  const level = nearest(event, events) ? fault : warning;
  return level("unknown-event", message, offerNames(event, events));
}

function checkTimeout(setup: HostSetup, timeout: unknown, place: string): Finding[] {
  if (typeof timeout !== "number" || timeout <= 0) return [];
  const inSeconds = setup.timeoutUnit === "s";
  if (inSeconds ? timeout < 1000 : timeout > 300) return [];
  const [unit, meant, value] = inSeconds
    ? ["seconds", "milliseconds", timeout / 1000]
    : ["milliseconds", "seconds", timeout * 1000];
  const message = `${place}: The timeout ${timeout} looks like ${meant}, and ${setup.label} ` +
    `counts in ${unit}.`;
  return [warning("timeout-unit", message, `Write ${value}.`)];
}
