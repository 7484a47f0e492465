// What of a note matters, and in which order.

import { blocksOf, entriesOf, type Entry, LIST_ITEM, piecesOf } from "./entries.ts";

const DONE_ITEM = /^(\s*)(?:[-*+]|\d+[.)])\s+(?:\[[xX✓✔-]\]|~~.*~~\s*$)/;
const OPEN_ITEM = /^\s*(?:[-*+]|\d+[.)])\s+\[ ?\]/;
const DONE_HEADING = /^#+\W*(?:done|completed?|finished|archived?)\W*(?:tasks\W*)?$/i;
const DATE = /\b\d{4}[-/.]\d\d[-/.]\d\d/;

/** All of a note, from the top. */
export function everything(markdown: string): Entry[] {
  return entriesOf(blocksOf(markdown));
}

/** A task list without what is ticked off, struck out or under a heading such as "Done". */
export function openTasks(markdown: string): Entry[] {
  return blocksOf(markdown).flatMap((block) => {
    const text = withoutDoneItems(block.text);
    const isDone = block.headings.some((heading) => DONE_HEADING.test(heading)) &&
      !OPEN_ITEM.test(text);
    const isTitle = block.text === "" && block.headings.length < 2;
    return isDone || isTitle || (block.text && !text) ? [] : piecesOf({ ...block, text });
  });
}

// The lines below a done item go with it, unless they are open items themselves.
function withoutDoneItems(text: string): string {
  let doneDepth = Infinity;
  return text.split("\n").filter((line) => {
    if (line.search(/\S|$/) > doneDepth && !OPEN_ITEM.test(line)) return false;
    if (line.trim() !== "") doneDepth = DONE_ITEM.exec(line)?.[1].length ?? Infinity;
    return doneDepth === Infinity;
  }).join("\n").trimEnd();
}

/** A log with its latest entry first: by date, or else taking it that entries are added last. */
export function latestEntriesFirst(markdown: string): Entry[] {
  const records: { date: string; blocks: Entry[] }[] = [];
  const blocks = blocksOf(markdown);
  // A record stands under a dated heading, or else under the outermost heading that has siblings.
  const depth = [0, 1, 2].find((depth) =>
    new Set(blocks.flatMap(({ headings }) => headings[depth] ?? [])).size > 1
  );
  const ownerOf = ({ headings }: Entry) => headings.findLast(dateIn) ?? headings[depth ?? -1];
  for (const block of blocks) {
    const owner = ownerOf(block);
    const date = dateIn(owner ?? "") || dateIn(block.text.slice(0, 200));
    const last = records.at(-1);
    // Under a heading that names a topic, each dated item is a record of its own.
    const isOwnRecord = last?.date && date && !dateIn(owner ?? "") && LIST_ITEM.test(block.text);
    if (last && owner && owner === ownerOf(last.blocks[0]) && !isOwnRecord) {
      last.blocks.push(block);
      last.date ||= date;
    } else records.push({ date, blocks: [block] });
  }
  const dates = records.map(({ date }) => date).filter(Boolean);
  if (!(dates[0] > dates[dates.length - 1])) records.reverse();
  return records.sort((a, b) => a.date === b.date ? 0 : a.date < b.date ? 1 : -1)
    .flatMap(({ blocks }) => entriesOf(blocks));
}

function dateIn(text: string): string {
  return DATE.exec(text)?.[0].replace(/\D/g, "") ?? "";
}
