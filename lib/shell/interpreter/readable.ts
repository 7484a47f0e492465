// The parser cannot be stopped halfway, so it is given only as much text as it can read in time.

const LONGEST = 2 ** 20;
const ALWAYS_QUICK = 1000;
const MOST_PASSES = 20_000_000;

/** The start of a script that can be parsed in time. If that is not all, `problems` says why. */
export function readablePart(text: string, problems: Set<string>): string {
  if (text.length < ALWAYS_QUICK) return text;
  if (text.length > LONGEST / 4 && new TextEncoder().encode(text).length > LONGEST) {
    problems.add("it is over 1 MiB long");
  }
  // The parser goes over a character again for each open bracket and waiting here-document.
  let end = 0;
  for (let passes = 0, open = 0, waiting = 0; end < text.length && end < LONGEST; end++) {
    const character = text[end];
    if (character === "(" || character === "{") open++;
    else if (character === ")" || character === "}") open = Math.max(0, open - 1);
    else if (character === "<" && text[end + 1] === "<") waiting++;
    else if (character === "\n") waiting = 0;
    if ((passes += open + waiting) > MOST_PASSES) {
      problems.add("it nests too deep");
      break;
    }
  }
  if (end === text.length) return text;
  // A cut inside a word could turn `/tmp/x` into `/`.
  return text.slice(0, Math.max(0, text.lastIndexOf("\n", end), text.lastIndexOf(" ", end)));
}
