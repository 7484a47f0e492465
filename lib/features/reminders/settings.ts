import * as z from "zod/mini";
import { parseDuration } from "../../base/text/duration.ts";
import { recordOf } from "../../base/text/json.ts";
import { option, text } from "../../core/config/fields.ts";
import { readConfigFile } from "../../core/config/read.ts";
import { salvage } from "../../core/config/section.ts";
import type { Project } from "../../core/project/project.ts";
import type { Builtin, CommonOptions, Reminder } from "./reminder.ts";

/** The raw value of one key of the `reminders` section. A hook validates only the keys it uses. */
export function rawSetting(project: Project, key: string): unknown {
  return recordOf(readConfigFile(project).sections.reminders)[key];
}

/** How often a reminder may come. */
export function throttle(): z.ZodMiniString<string> {
  const fix = 'Write a duration with a unit, such as "1d" or "12h", or "session".';
  return z.string(fix).check(
    z.refine((value) => value === "session" || parseDuration(value) !== undefined, fix),
  );
}

/** A percentage. */
export function percent(help: string): z.ZodMiniOptional<z.ZodMiniNumber<number>> {
  return option(z.number().check(z.minimum(0), z.maximum(100)), help);
}

/** The schema of a built-in reminder's settings. */
export function schemaOf<Options>(
  builtin: Builtin<Options>,
): z.ZodMiniType<Options & CommonOptions> {
  const names = builtin.placeholders.map((name) => `{${name}}`);
  const usable = `It can hold ${names.join(", ")}.`;
  const wording = text().check(
    z.refine(
      (value) => (value.match(/\{\w+\}/g) ?? []).every((name) => names.includes(name)),
      usable,
    ),
  );
  return z.strictObject({
    enabled: option(z.boolean(), "False switches this reminder off."),
    title: option(wording, `Replaces the title "${builtin.title}".`),
    text: option(wording, `Replaces the text. ${usable}`),
    ...builtin.every &&
      { every: option(throttle(), `How often it may come. Default "${builtin.every}".`) },
    ...builtin.options(),
  }) as unknown as z.ZodMiniType<Options & CommonOptions>;
}

/** A built-in reminder with the team's settings applied. One that is switched off finds nothing. */
export function configured<Options>(builtin: Builtin<Options>, project: Project): Reminder {
  const section = { name: builtin.id, schema: () => schemaOf(builtin) };
  const options = salvage(section, rawSetting(project, builtin.id)).value as
    & Options
    & CommonOptions;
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
