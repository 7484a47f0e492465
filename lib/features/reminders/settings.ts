import { recordOf } from "../../base/text/json.ts";
import { readConfigFile } from "../../core/config/read.ts";
import type { Project } from "../../core/project/project.ts";
import type { Builtin, CommonOptions, Reminder } from "./reminder.ts";

/** The raw value of one key of the `reminders` section. A hook validates only the keys it uses. */
export function rawSetting(project: Project, key: string): unknown {
  return recordOf(readConfigFile(project).sections.reminders)[key];
}

/** A built-in reminder with the team's settings applied. One that is switched off finds nothing. */
export async function configured(builtin: Builtin<object>, project: Project): Promise<Reminder> {
  const raw = rawSetting(project, builtin.id);
  const options: CommonOptions = raw === undefined
    ? {}
    : (await import("./builtin_schema.ts")).validSettings(builtin, raw);
  const { enabled = true, title = builtin.title, text = builtin.text, every = builtin.every } =
    options;
  return {
    ...builtin,
    title,
    text,
    every,
    check: (situation) => enabled ? builtin.check(situation, options) : [],
  };
}
