// The block of keys at the top of a note.

/** Front matter, with its keys as the first group. */
export const FRONT_MATTER =
  /^---[ \t]*\n(?=(?:[ \t]*(?:#.*)?\n)*["']?[\w-]+["']? *:)([^]{0,4000}?)\n---[ \t]*(?:\n|$)/;

// The key's own line, and the lines below it that are indented, list items or comments.
const PATHS = /^["']?paths["']? *:(.*(?:\n(?:[ \t#\]-].*)?$)*)/im;
const ITEM = /"([^"\n]*)"|'([^'\n]*)'|((?:\{[^{}\n]*\}|[^\s,])(?:\{[^{}\n]*\}|[^,\n])*)/g;

/** The globs under `paths:`, as a list in either of YAML's forms, or with commas between them. */
export function pathsOf(markdown: string): string[] {
  const value = PATHS.exec(FRONT_MATTER.exec(markdown)?.[1] ?? "")?.[1] ?? "";
  const items = value.replace(/(?<=^|\s)#.*/g, "").trim()
    .replace(/^\[([^]*)\]$/, "$1").replace(/^[ \t]*- /gm, "");
  return [...items.matchAll(ITEM)].map(([, ...forms]) => forms.join("").trim()).filter(Boolean);
}
