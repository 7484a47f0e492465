const ENDINGS = ["", "s", "es", "d", "ed", "ing", "ment", "ments"];

function isWordCharacter(character = ""): boolean {
  // Scripts without letter case, such as Chinese, do not mark where a word ends.
  return character.toLowerCase() !== character.toUpperCase() || /\d/.test(character);
}

function simplify(text: string): string {
  return text.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();
}

function formsOf(phrase: string): string[] {
  const last = phrase.slice(-1);
  const stem = last === "e" ? phrase.slice(0, -1) : phrase + last;
  return [...ENDINGS.map((ending) => phrase + ending), `${stem}ing`, `${stem}ed`];
}

function hasWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const startsClean = !isWordCharacter(word[0]) || !isWordCharacter(text[at - 1]);
    const endsClean = !isWordCharacter(word.at(-1)) || !isWordCharacter(text[at + word.length]);
    if (startsClean && endsClean) return true;
  }
  return false;
}

/**
 * Prepares a text to be asked whether it holds one of some words or phrases, in any letter case
 * and with common English endings: "merge" finds "merging" but not "emerge".
 */
export function mentions(text: string): (phrases: readonly string[]) => boolean {
  const simple = simplify(text);
  return (phrases) =>
    phrases.map(simplify).some((phrase) =>
      phrase !== "" && simple.includes(phrase.slice(0, -1)) &&
      formsOf(phrase).some((form) => hasWord(simple, form))
    );
}
