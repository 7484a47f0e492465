const CLASS = String.raw`\[[!^]?\]?(?:\[:[a-z]+:\]|\\.|[^\]\\/])*\]`;
const TOKENS = new RegExp(
  String
    .raw`\\.|(?<=^|[/{,])(?:\*{2,}/)+|/\*{2,}(?=$|[,}])|\*+|(?!\[[!^]?\](?![^/]*\]))${CLASS}|[^\w/]`,
  "gsu",
);
const MEMBERS = /\[:([a-z]+):\]|\\?(.)(?:-\\?(.))?/gsu;
const NAMED_CLASSES: Record<string, string> = {
  alnum: "a-zA-Z0-9",
  alpha: "a-zA-Z",
  blank: " \\t",
  cntrl: "\\0-\\x1f\\x7f",
  digit: "0-9",
  graph: "!-~",
  lower: "a-z",
  print: " -~",
  punct: "!-/:-@[-`{-~",
  space: " \\t\\n\\r",
  upper: "A-Z",
  xdigit: "0-9a-fA-F",
};
const NOT_ASCII = /[^ -~]/;

const compiled = new Map<string, RegExp>();

/**
 * Whether a path, relative to the project, matches a glob as it would in `.gitignore`: a glob
 * without a slash matches at any depth, and one that matches a folder matches all that is in it.
 * `{a,b}` offers alternatives. A path may be a folder, as `build/` needs, unless `isFolder` is false.
 */
export function matchesGlob(glob: string, path: string, isFolder = true): boolean {
  // Some systems store an accent apart from its letter.
  const name = NOT_ASCII.test(path) ? path.normalize() : path;
  return readingsOf(glob).some((reading) => matchesReading(reading, name, isFolder));
}

// A backslash is an escape to git and a separator to Windows. A long dash may be a pasted hyphen.
function readingsOf(glob: string): string[] {
  const trimmed = glob.trim();
  const readings = trimmed.includes("\\")
    ? [trimmed.replaceAll("\\", "/"), glob.trimStart().replace(/(?<!\\)\s+$/, "")]
    : [trimmed];
  if (!NOT_ASCII.test(glob)) return readings;
  return readings.map((reading) => reading.normalize()).flatMap((reading) => [
    reading,
    reading.replace(/^[‘“„]|[’”“]$|\u200b/g, "").replace(/[\u2010-\u2015\u2212]/g, "-")
      .replaceAll("’", "'").replaceAll("\u00a0", " "),
  ]);
}

function matchesReading(glob: string, path: string, isFolder: boolean): boolean {
  const trimmed = glob.replace(/\/+$/, "");
  const pattern = trimmed.replace(/^\.?\//, "");
  // Compiling is the slow part, and most of a long list of globs fails on its plain text.
  const plain = pattern.replace(/[[{].*[\]}]/s, "*").split(/[*?/\\]+/);
  if (!plain.every((piece) => path.includes(piece))) return false;
  const key = `${isFolder}${glob}`;
  if (!compiled.has(key)) {
    const anyDepth = trimmed.includes("/") ? "" : "(?:.*/)?";
    const below = isFolder || trimmed === glob ? "(?:/.*)?" : "/.*";
    compiled.set(key, new RegExp(`^${anyDepth}${sourceOf(pattern, isFolder)}${below}$`, "su"));
  }
  return compiled.get(key)!.test(path);
}

function sourceOf(glob: string, isFolder: boolean): string {
  let source = glob.replace(TOKENS, (token) => {
    if (token[0] === "\\") return literal(token.slice(1) || token);
    if (token[0] === "/") return isFolder ? "(?:/.*)?" : "/.*";
    if (token.endsWith("*/")) return "(?:.*/)?";
    if (token[0] === "*") return token.length === 1 ? "[^/]*" : ".*";
    if (token === "?") return "[^/]";
    // Folders such as "[id]" are common in web projects, so a class also matches its own text.
    if (token[0] === "[" && token.length > 1) return `(?:${classOf(token)}|${literal(token)})`;
    return "{,}".includes(token) ? token : literal(token);
  });
  // Braces pair up from the inside. Those without a comma or a partner are plain text.
  for (let before = ""; before !== source;) {
    before = source;
    source = source.replace(
      /\{([^{}]*)\}/g,
      (all, inner: string) =>
        inner.includes(",") ? `(?:${inner.replaceAll(",", "|")})` : all.replace(/[{}]/g, literal),
    );
  }
  return source.replace(/[{}]/g, literal);
}

function classOf(token: string): string {
  const [, negation, members] = /^\[([!^]?)(.*)\]$/s.exec(token)!;
  const set = members.replace(MEMBERS, (_, name?: string, first = "", last = first) => {
    if (name) return Object.hasOwn(NAMED_CLASSES, name) ? NAMED_CLASSES[name] : "";
    const isRange = last.codePointAt(0) > first.codePointAt(0);
    return isRange ? `${literal(first)}-${literal(last)}` : literal(first);
  });
  return `(?!/)[${negation && "^"}${set.replace(/[{}]/g, literal)}]`;
}

function literal(text: string): string {
  return text.replace(
    /[^\w\x80-\uffff]/g,
    (sign) => `\\x${sign.charCodeAt(0).toString(16).padStart(2, "0")}`,
  );
}
