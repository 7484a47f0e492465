const [QUOTE, BACKSLASH, LETTER_U] = [0x22, 0x5c, 0x75];
const HEAD_BYTES = 2 ** 19;
const TAIL_BYTES = 2 ** 16;

/**
 * Takes the middle out of each huge string in JSON, in place. Parsing a string takes six times its
 * size in memory, and nothing reads more of one than its start and its end.
 */
export function shortenStrings(json: Uint8Array): Uint8Array {
  let written = 0;
  let copied = 0;
  const keepUpTo = (end: number) => {
    json.copyWithin(written, copied, end);
    written += end - copied;
  };
  for (let start = json.indexOf(QUOTE); start >= 0;) {
    // The places between two characters at which the string can be cut.
    const cuts: number[] = [];
    let at = start + 1;
    for (let next = at + HEAD_BYTES; at < json.length && json[at] !== QUOTE;) {
      if (at >= next && (json[at] & 0xc0) !== 0x80) {
        cuts.push(at);
        next = at + TAIL_BYTES;
      }
      at += json[at] !== BACKSLASH ? 1 : json[at + 1] === LETTER_U ? 6 : 2;
    }
    if (cuts.length > 2) {
      keepUpTo(cuts[0]);
      copied = cuts[cuts.length - 2];
    }
    start = json.indexOf(QUOTE, at + 1);
  }
  keepUpTo(json.length);
  return json.subarray(0, written);
}
