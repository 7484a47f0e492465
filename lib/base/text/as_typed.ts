// Word processors, chats and wikis restyle the punctuation of what is pasted through them.

const DASHES = "\u2010-\u2015\u2212\uff0d";
const OPENING_DASHES = new RegExp(`(?<=^|[\\s!])[-${DASHES}]+(?=([\\w-]*))`, "g");

/** A text with plain dashes, quotes and spaces: `git commit —no-verify` gets its `--` back. */
export function asTyped(text: string): string {
  // A short dash stands for one hyphen or two. Two go before a word, one before a row of letters.
  return retyped(text, (dash, word) => dash === "\u2014" || /^(?=.*[aeiouy]).{3}/.test(word));
}

/** Every way to read a text whose dashes may have been restyled, starting with the text itself. */
export function typedForms(text: string): string[] {
  if (!/[^ -~]/.test(text)) return [text];
  return [...new Set([text, asTyped(text), retyped(text, () => false), retyped(text, () => true)])];
}

function retyped(text: string, isDouble: (dash: string, word: string) => boolean): string {
  if (!/[^ -~]/.test(text)) return text;
  return text.replace(/[\u00ad\u200b\u2060]/g, "")
    .replace(/[\u00a0\u2000-\u200a\u202f\u3000]/g, " ")
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(OPENING_DASHES, (dashes, word: string) => {
      if (/^-+$/.test(dashes)) return dashes;
      return dashes.length > 1 || isDouble(dashes, word) ? "--" : "-";
    })
    .replace(new RegExp(`[${DASHES}]`, "g"), "-");
}
