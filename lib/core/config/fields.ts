// Kinds of value that several sections use.

import * as z from "zod/mini";
import { parseDuration } from "../../base/text/duration.ts";

/** An optional key, with the help that an editor shows for it. */
export function option<T extends z.ZodMiniType>(schema: T, help: string): z.ZodMiniOptional<T> {
  return described(z.optional(schema), help);
}

/** A schema with the help that an editor shows for it. */
export function described<T extends z.ZodMiniType>(schema: T, help: string): T {
  z.globalRegistry.add(schema, { description: help });
  return schema;
}

/** A string with something in it. */
export function text(): z.ZodMiniString<string> {
  return z.string().check(z.refine((value) => value.trim() !== "", "Write some text here."));
}

/** A duration such as "2d" or "48 hours". Read it with `durationOr`. */
export function duration(): z.ZodMiniString<string> {
  const fix = 'Write a duration with a unit, such as "2d", "12h" or "30m".';
  return z.string(fix).check(z.refine((value) => parseDuration(value) !== undefined, fix));
}

/** A configured duration in milliseconds, or the default. */
export function durationOr(value: string | undefined, fallback: number): number {
  return parseDuration(value ?? "") ?? fallback;
}
