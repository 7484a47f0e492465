import type { OfferedText } from "../../core/protocol/handoffs.ts";
import { everything } from "./select.ts";
import { ONCE, type Part, type Source } from "./source.ts";

/** The handoff that a session has been offered, as a source. */
export function handoffSource(read: () => OfferedText | undefined): Source {
  return { key: "handoff", stamp: ONCE, share: 0.4, read: () => partOf(read()) };
}

function partOf(offered: OfferedText | undefined): Part | undefined {
  if (!offered) return undefined;
  if ("line" in offered) {
    return { title: "Handoff", entries: [{ headings: [], gap: "\n", text: offered.line }] };
  }
  const { markdown, where, lead, skipped } = offered;
  const entries = everything(markdown)
    .filter(({ headings }) => headings.length > 1 && !skipped.includes(headings[1]))
    .map((entry) => ({ ...entry, headings: entry.headings.slice(1) }));
  return { title: "Handoff", where, lead, entries };
}
