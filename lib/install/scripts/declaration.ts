import * as z from "zod/mini";
import { offerNames } from "../../base/text/nearest.ts";
import { EVENT_NAMES } from "../../core/protocol/events.ts";
import type { Declaration } from "../../core/protocol/hook.ts";

/**
 * What is wrong with a script's declaration, and the fix. `deno run` checks no types, and one bad
 * value in the settings can make a host discard every hook.
 */
export function declarationProblem(declaration: Record<string, unknown>): string | undefined {
  // A comma would split a permission flag.
  const names = z.array(z.string().check(z.regex(/^[^,\n]+$/)));
  const permissions = z.partial(
    z.strictObject({ run: z.union([z.literal("any"), names]), sys: names, write: names }),
  );
  const rules: Record<keyof Declaration, [z.ZodMiniType, string]> = {
    event: [z.enum(EVENT_NAMES), offerNames(String(declaration.event), EVENT_NAMES)],
    tools: [
      z.array(z.enum(["shell", "read", "edit", "other"])).check(z.minLength(1)),
      'Make it a list of "shell", "read", "edit" or "other".',
    ],
    matcher: [z.string(), "Make it a string."],
    timeout: [z.number().check(z.positive()), "Make it a number of seconds above 0."],
    ceiling: [z.number().check(z.positive()), "Make it a number of seconds above 0."],
    statusMessage: [z.string(), "Make it a string."],
    permissions: [permissions, 'Give it lists under "run", "sys" or "write", with no commas.'],
  };
  for (const [key, value] of Object.entries({ event: undefined, ...declaration })) {
    if (!Object.hasOwn(rules, key)) {
      return `It declares the unknown key "${key}". ${offerNames(key, Object.keys(rules))}`;
    }
    const [schema, fix] = rules[key as keyof Declaration];
    if (!z.safeParse(schema, value).success) {
      return `Its "${key}" cannot be ${JSON.stringify(value)}. ${fix}`;
    }
  }
}
