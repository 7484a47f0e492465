// Splits Markdown into the entries at whose boundaries it may be cut.

import { closesFence, fenceOpenedBy } from "../../base/text/markdown.ts";

const WHOLE_SECTION = 1500;
const WHOLE_BLOCK = 2500;
const HEADING = /^(#{1,6})\s/;

/** The start of a list item that is not nested in another. */
export const LIST_ITEM = /^(?:[-*+]|\d+[.)])\s/;

/** A list item, a paragraph, a code block or a short section. */
export interface Entry {
  /** The heading lines that it stands under, outermost first. */
  headings: string[];
  /** What separates it from the entry before it under the same heading. */
  gap: string;
  text: string;
}

/** The list items, paragraphs and code blocks of a text. A heading over nothing is an entry too. */
export function blocksOf(markdown: string): Entry[] {
  const blocks: Entry[] = [];
  let headings: string[] = [];
  let fence: string | undefined;
  let afterBlank = false;
  for (const line of markdown.split("\n")) {
    const last = blocks.at(-1);
    const level = fence ? 0 : HEADING.exec(line)?.[1].length;
    if (level) {
      headings = [...headings.filter((outer) => outer.search(/\s/) < level), line.trim()];
      if (last?.text === "" && last.headings.length < headings.length) blocks.pop();
      blocks.push({ headings, gap: "\n\n", text: "" });
    } else if (!fence && line.trim() === "") {
      afterBlank = true;
      continue;
    } else {
      const gap = afterBlank ? "\n\n" : "\n";
      const goesOn = fence || /^\s/.test(line) || (!afterBlank && !LIST_ITEM.test(line));
      if (last && (goesOn || last.text === "")) last.text += last.text ? gap + line : line;
      else blocks.push({ headings, gap, text: line });
      fence = !fence ? fenceOpenedBy(line) : closesFence(line, fence) ? undefined : fence;
    }
    afterBlank = false;
  }
  // A fence that was left open would swallow whatever follows this text.
  if (fence) blocks.at(-1)!.text += `\n${fence}`;
  return blocks;
}

/** Joins the blocks of each short section into one entry, and splits blocks that are very long. */
export function entriesOf(blocks: Entry[]): Entry[] {
  return [...Map.groupBy(blocks, ({ headings }) => headings).values()].flatMap((section) => {
    const text = section.map(({ gap, text }, at) => at ? gap + text : text).join("");
    const isWhole = section[0].headings.length > 0 && text.length <= WHOLE_SECTION;
    return isWhole ? [{ ...section[0], text }] : section.flatMap(piecesOf);
  });
}

/** A block as it is, or as lines and sentences if it is very long and holds no code. */
export function piecesOf(block: Entry): Entry[] {
  if (block.text.length <= WHOLE_BLOCK || /```|~~~/.test(block.text)) return [block];
  return block.text.split("\n").flatMap((line, row) =>
    (line.length > WHOLE_BLOCK ? line.split(/(?<=[.!?]) /) : [line]).map((text, at) => (
      { ...block, text, gap: at ? " " : row ? "\n" : block.gap }
    ))
  );
}

/** An entry as it is written after another: with the headings that have not been shown yet. */
export function textAfter(previous: Entry | undefined, { headings, gap, text }: Entry): string {
  const from = headings.findIndex((heading, at) => heading !== previous?.headings[at]);
  if (from < 0 && previous?.headings.length === headings.length) return gap + text;
  const shown = from < 0 ? headings.slice(-1) : headings.slice(from);
  return (previous ? "\n\n" : "\n") + [...shown, text].filter(Boolean).join("\n");
}
