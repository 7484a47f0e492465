import * as z from "zod/mini";
import { isRecord, tryParseJson } from "../base/text/json.ts";
import type { EventPayloads } from "./events.ts";

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

const answerSchema = z.object({
  continue: flag,
  suppressOutput: flag,
  stopReason: text,
  decision: z.optional(z.enum(["approve", "block"])),
  reason: text,
  systemMessage: text,
  terminalSequence: text,
  hookSpecificOutput: z.optional(z.looseObject({
    hookEventName: z.string(),
    additionalContext: text,
  })),
});

const permissionSchema = z.object({
  permissionDecision: z.optional(z.enum(["allow", "deny", "ask", "defer"])),
  permissionDecisionReason: text,
  updatedInput: z.optional(z.record(z.string(), z.unknown())),
});

/** What a hook said in JSON. */
export type Answer =
  & z.infer<typeof answerSchema>
  & z.infer<typeof permissionSchema>
  & { additionalContext?: string };

/** A hook's stdout, which is one of three things. */
export type Output = { plain?: string; answer?: Answer; invalid?: string };

const WITHOUT_OWN_OUTPUT = ["PreCompact", "PostCompact", "SessionEnd", "StopFailure"];
const OF_PERMISSION = { hookSpecificOutput: permissionSchema };

/** Reads a hook's stdout. As in Claude Code, one bad field voids the whole answer. */
export function readOutput(event: keyof EventPayloads, stdout: string): Output {
  const plain = stdout.trim();
  if (!plain.startsWith("{") || !plain.endsWith("}")) return { plain };
  const json = tryParseJson(plain);
  if (!isRecord(json)) return { invalid: "It is not one valid JSON object" };
  const { data, error } = z.safeParse(answerSchema, json);
  if (!data) return { invalid: describe(error) };
  const own = data.hookSpecificOutput;
  if (!own) return { answer: data };
  if (WITHOUT_OWN_OUTPUT.includes(own.hookEventName)) {
    return { invalid: `${own.hookEventName} takes no "hookSpecificOutput"` };
  }
  if (WITHOUT_OWN_OUTPUT.includes(event)) return { answer: data };
  if (own.hookEventName !== event) return { invalid: `"hookEventName" must be "${event}"` };
  const answer = { ...data, additionalContext: own.additionalContext };
  if (event !== "PreToolUse") return { answer };
  const permission = z.safeParse(z.object(OF_PERMISSION), json);
  if (!permission.data) return { invalid: describe(permission.error) };
  return { answer: { ...answer, ...permission.data.hookSpecificOutput } };
}

/** The first fault that a schema found, with its field. */
function describe({ issues: [issue] }: z.core.$ZodError): string {
  const field = `"${issue.path.join(".")}"`;
  if (issue.code === "invalid_value") return `${field} must be one of ${issue.values.join(", ")}`;
  if (issue.code === "invalid_type") return `${field} must be of type ${issue.expected}`;
  return `${field} is out of range`;
}
