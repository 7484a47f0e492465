const TOKENS =
  /(?<=^|\/)\*\*\/|\/\*\*$|\*+|\?|\[[!^]?[^\]/]+\]|\{[^{}]*,[^{}]*\}|[.+^$(){}|[\]\\]/g;

function sourceOf(glob: string): string {
  return glob.replace(TOKENS, (token) => {
    if (token === "**/") return "(?:.*/)?";
    if (token === "/**") return "(?:/.*)?";
    if (token[0] === "*") return token.length === 1 ? "[^/]*" : ".*";
    if (token === "?") return "[^/]";
    if (token.length === 1) return `\\${token}`;
    if (token[0] === "{") return `(?:${token.slice(1, -1).split(",").map(sourceOf).join("|")})`;
    // Folders such as "[id]" are common in web projects, so a class also matches its own text.
    const literal = token.replace(/[^\w]/g, "\\$&");
    const set = token.replace(/^\[!/, "[^").replaceAll("\\", "\\\\");
    return isValid(set) ? `(?:${set}|${literal})` : literal;
  });
}

function isValid(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

/**
 * Whether a path, relative to the project, matches a glob as it would in `.gitignore`: a glob
 * without a slash matches at any depth, and one that matches a folder matches all that is in it.
 * `{a,b}` offers alternatives.
 */
export function matchesGlob(glob: string, path: string): boolean {
  const trimmed = glob.trim().replaceAll("\\", "/").replace(/\/+$/, "");
  const pattern = trimmed.replace(/^\.?\//, "");
  // Compiling is the slow part, and most of a long list of globs fails on its plain text.
  const plain = pattern.replace(/[[{].*[\]}]/, "*").split(/[*?/]+/);
  if (!plain.every((piece) => path.includes(piece))) return false;
  const anyDepth = trimmed.includes("/") ? "" : "(?:.*/)?";
  return new RegExp(`^${anyDepth}${sourceOf(pattern)}(?:/.*)?$`, "s").test(path);
}
