// Puts text from a session into Markdown so that it stays text.

const FENCE = /^(\s*)(`{3,}(?=[^`]*$)|~{3,})\s*([\w+#.-]*)/;
const CODE_SPAN = /((?<=(?:^|\s)[("*]{0,3})`[^`|]+`(?!`))/;
const ACTIVE = /<|`|~(?=~~)|(?<=\])[(:]/g;
const SPAN_OR_ESCAPE = /(`+).+?\1|&(?:lt|#(35|40|45|58|61|96|126));/g;

/** The fence that a line opens, such as "```". */
export function fenceOpenedBy(line: string): string | undefined {
  return FENCE.exec(line)?.[2];
}

/** Whether a line closes a fence. */
export function closesFence(line: string, fence: string): boolean {
  const bare = line.trim();
  return bare.startsWith(fence) && bare.replaceAll(fence[0], "") === "";
}

function ticksFor(text: string, least: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** One line of text as inline code, whatever backticks it holds. */
export function codeSpan(line: string): string {
  const ticks = ticksFor(line, 1);
  const padding = ticks.length > 1 || line === "" ? " " : "";
  return ticks + padding + line + padding + ticks;
}

/** One line in which emphasis and plain inline code work, but no HTML, link, image or fence. */
export function inertLine(line: string): string {
  // A backslash would not do: viewers that link bare URLs take it for part of the URL.
  const escape = (text: string) =>
    text.replace(ACTIVE, (sign) => sign === "<" ? "&lt;" : `&#${sign.charCodeAt(0)};`);
  return line.split(CODE_SPAN).map((part, at) => at % 2 === 1 ? part : escape(part)).join("");
}

/** Undoes the escapes of this module, for reading in a terminal. Code had none, and stays as it is. */
export function unescaped(markdown: string): string {
  // A search reads every page, and most have no escape.
  if (!/&(?:lt|#\d+);/.test(markdown)) return markdown;
  let fence: string | undefined;
  return markdown.split("\n").map((line) => {
    const bare = line.replace(/^> ?/, "");
    const isCode = fence !== undefined;
    fence = !fence ? fenceOpenedBy(bare) : closesFence(bare, fence) ? undefined : fence;
    return isCode || !line.includes("&") ? line : line.replace(
      SPAN_OR_ESCAPE,
      (found, ticks, code) => ticks ? found : code ? String.fromCharCode(Number(code)) : "<",
    );
  }).join("\n");
}

/**
 * Plain text as Markdown that keeps its lists, emphasis and code blocks, but that has no HTML,
 * link, image or heading, and leaves no fence open.
 */
export function inertMarkdown(text: string): string {
  const lines = text.split("\n");
  const result: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const [, indent, fence, language] = FENCE.exec(lines[at]) ?? [];
    if (!fence) {
      result.push(withoutHeading(inertLine(lines[at])));
      continue;
    }
    const code: string[] = [];
    while (++at < lines.length && !closesFence(lines[at], fence)) {
      code.push(lines[at].startsWith(indent) ? lines[at].slice(indent.length) : lines[at]);
    }
    // At the left edge a fence is one to every viewer, whatever list it stood in.
    const ticks = ticksFor(code.join("\n"), 3);
    result.push([ticks + language, ...code, ticks].join("\n"));
  }
  return result.join("\n");
}

function withoutHeading(line: string): string {
  return line.replace(/^#{1,6} +(\S.*)/, "**$1**")
    .replace(/^([\s>*+\d.)-]*)#/, "$1&#35;")
    .replace(/^([\s>]*)([=-])(?=\2*\s*$)/, (_, start, sign) => `${start}&#${sign.charCodeAt(0)};`);
}

/** Plain text as a block quote, made inert. */
export function blockQuote(text: string): string {
  return inertMarkdown(text).split("\n").map((line) => line ? `> ${line}` : ">").join("\n");
}
