import type { Conversation } from "./conversation.ts";
import { fromModel } from "./model_error.ts";

/** Replaces a conversation with its summary, unless a PreCompact hook objects. */
export async function compact(
  talk: Conversation,
  trigger: "manual" | "auto",
  wishes?: string,
): Promise<void> {
  talk.isFull = false;
  const before = await talk.fire("PreCompact", { trigger, custom_instructions: wishes || null });
  // The output of a typed command is part of the conversation.
  const echo = (event: string, texts: string[]) =>
    trigger === "manual" && talk.remember(event, texts);
  echo("PreCompact", before.toUser);
  if (before.decision === "block") return;
  const instructions = [wishes, ...before.toModel].filter(Boolean).join("\n\n");
  const summary = await fromModel(() => talk.options.model.summarise(talk.messages, instructions));
  talk.messages = [{ role: "user", text: `A summary of the conversation so far:\n${summary}` }];
  await talk.report({ kind: "summary", text: summary });
  if (!talk.agent) await talk.fire("SessionStart", { source: "compact" });
  const after = await talk.fire("PostCompact", { trigger, compact_summary: summary });
  echo("PostCompact", after.toUser);
}
