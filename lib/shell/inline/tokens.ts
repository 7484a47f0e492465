// Enough of four languages' spelling to tell code from strings, patterns and comments.

export type Language = "python" | "javascript" | "ruby" | "perl";

/** A piece of code. A "command" is a string that the language hands to a shell. */
export interface Token {
  kind: "name" | "string" | "command" | "words" | "other";
  text: string;
  /** Finds the expressions that a string has filled in. */
  holes?: RegExp;
}

const COMMENT: Record<Language, RegExp> = {
  python: /#.*/y,
  javascript: /\/\/.*|\/\*[^]*?(?:\*\/|$)/y,
  ruby: /#.*|(?<=^|\n)=begin[^]*?(?:\n=end|$)/y,
  perl: /#.*|(?<=^|\n)=[a-z][^]*?(?:\n=cut|$)/y,
};
// What opens a string: a prefix, then the delimiter.
const QUOTE: Record<Language, RegExp> = {
  python: /([rbfu]{0,2})("{3}|'{3}|["'])/iy,
  javascript: /(\$?)(["'`/])/y,
  ruby: /(%[qQwWxr]|%(?=[({])|(?=["'`/]))([^\w\s])/y,
  perl: /(q[qwxr]?|[msy]|tr|(?=["'`/]))([^\w\s=,;)}])/y,
};
const HOLES: Record<Language, RegExp> = {
  python: /\{([^{}]*)\}/g,
  javascript: /\$\{([^{}]*)\}/g,
  ruby: /#\{([^{}]*)\}/g,
  perl: /(\$\{?\w+(?:\{[^{}]*)?\}?)/g,
};
const HERE_DOCUMENT = /<<[~-]?(["']?)([A-Z_]+)\1/y;
const WORD = /[$@]?\w+|\$#?|=>|[=!]=+|[^]/y;
const CLOSING: Record<string, string> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** The tokens of some code, without its comments and spaces. */
export function tokensOf(code: string, language: Language): Token[] {
  const tokens: Token[] = [];
  const isLoose = language === "ruby" || language === "perl";
  let at = 0;
  let waiting: Token[] = [];
  const take = (pattern: RegExp) => {
    pattern.lastIndex = at;
    const match = pattern.exec(code);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const until = (open: string) => {
    const [start, close] = [at, CLOSING[open] ?? open];
    for (let depth = 0; at < code.length; at++) {
      if (code[at] === "\\") at++;
      else if (code.startsWith(close, at) && depth-- === 0) break;
      else if (close !== open && code[at] === open) depth++;
    }
    at += close.length;
    return code.slice(start, at - close.length);
  };

  while (at < code.length) {
    if (take(COMMENT[language]) ?? take(/[ \t\r]+|\\\n/y)) continue;
    const last = tokens.at(-1);
    const followsValue = last !== undefined &&
      (last.kind === "other"
        ? /^[)\]}]$/.test(last.text)
        : !/^(return|if|unless|and|or|not|when|split|grep)$/.test(last.text));
    const quote = code[at] === "/" && followsValue ? null : take(QUOTE[language]);
    const document = !quote && isLoose && take(HERE_DOCUMENT);
    if (quote) {
      const [, prefix, open] = quote;
      const token = stringToken(prefix, open, until(open), language);
      // A substitution has a second part.
      if (/^(s|y|tr)$/.test(prefix)) until(open in CLOSING ? code[at++] : open);
      tokens.push(token);
    } else if (document) {
      tokens.push({ kind: "string", text: document[2], holes: HOLES[language] });
      waiting.push(tokens.at(-1)!);
    } else {
      const [text] = take(WORD)!;
      tokens.push({ kind: /\w/.test(text) ? "name" : "other", text });
      if (text !== "\n") continue;
      for (const token of waiting) {
        token.text = take(new RegExp(`([^]*?)(?:(?<=\\n)[ \\t]*${token.text}\\b|$)`, "y"))![1];
      }
      waiting = [];
    }
  }
  return tokens;
}

function stringToken(prefix: string, open: string, body: string, language: Language): Token {
  const isPython = language === "python";
  if (prefix === "" ? open === "/" : /^(%r|qr|[msy]|tr)$/.test(prefix)) {
    return { kind: "name", text: "/pattern/" };
  }
  const fills = isPython
    ? /f/i.test(prefix)
    : language === "javascript"
    ? open === "`"
    : open !== "'" && !/^(%[qw]|qw?)$/.test(prefix);
  const isRaw = isPython ? /r/i.test(prefix) : !fills && language !== "javascript";
  const text = isRaw
    ? body
    : body.replace(/\\([n\\"'`\n])/g, (_, c) => c === "n" ? "\n" : c === "\n" ? "" : c);
  const isCommand = /^(\$|%x|qx)$/.test(prefix) || open === "`" && language !== "javascript";
  const kind = isCommand ? "command" : /^(%w|qw)$/i.test(prefix) ? "words" : "string";
  return { kind, text, holes: fills ? HOLES[language] : undefined };
}

/** How a token changes the depth of brackets. */
export function nestingOf({ kind, text }: Token): number {
  return kind !== "other" ? 0 : "([{".includes(text) ? 1 : ")]}".includes(text) ? -1 : 0;
}

/** The tokens between separators that lie outside all brackets. */
export function split(tokens: Token[], isSeparator: (text: string) => boolean): Token[][] {
  const pieces: Token[][] = [[]];
  let depth = 0;
  for (const token of tokens) {
    depth += nestingOf(token);
    if (depth === 0 && token.kind === "other" && isSeparator(token.text)) pieces.push([]);
    else pieces.at(-1)!.push(token);
  }
  return pieces.filter((piece) => piece.length > 0);
}
