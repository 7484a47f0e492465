// Text that is not valid UTF-8: older encodings, and UTF-8 into which one of them was pasted.

// Less the pairs that Windows-1252 forms by chance, as in „groß“ and « généré ».
const UTF8_SEQUENCE =
  /[\xc2-\xc8\xcb-\xdb][\x80-\xbf]|(?!(?<=[a-z])[\xe0\xe9][\xa0\x85])[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;
const WESTERN = "windows-1252";
const CYRILLIC = /[оеаинтсрвлкмдпуяіызь]/g;
const JAPANESE = /[ぁ-ヺー]|[一-龠、。]{2}/g;
// What most of the text outside ASCII is, when it is read in the right encoding.
const USUAL: Record<string, RegExp> = {
  [WESTERN]:
    /(?<![^\0-~]{2})(?![ìù][a-zà-ÿ]|ø[aeiá]|[øè][íì]|œ[^uiï]|ñ[b-df-hj-np-tv-z])(?:[À-ÏÑ-Üß-ïñ-üœ–—‘’‚“”„…€«»°´·®™\xa0]|(?<![a-z])[^\0-~](?![a-z])|(?<![a-z])[¿¡])(?![^\0-~]{2})/g,
  "windows-1251": CYRILLIC,
  "koi8-r": CYRILLIC,
  shift_jis: JAPANESE,
  "euc-jp": JAPANESE,
  "windows-1250": /[ąćęłńóśźżáčéěířšůýžőűöü](?=[a-z])|(?<=[a-z])[ąćęłńóśźżáčéěířšůýžőűöü]/g,
  "windows-1253": /[αοετινηςσρπκμυλάέίόή]/g,
  "windows-1254": /[çğıöşüİŞÇÖÜ](?=[a-z])|(?<=[a-z])[çğıöşü]/g,
  "windows-1255": /[יוהלארמבתנשעםדקפח]/g,
};
const PLAINLY_WESTERN = 0.97;
const LIKELY = 0.6;

/** Decodes each line as UTF-8 if it can be, else in the encoding that reads as a language. */
export function decodeLegacy(bytes: Uint8Array): { text: string; doubtfulLine?: number } {
  const lines = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")
    .split(/\r\n?|\n/).map((raw) => ({ raw, utf8: decode(raw, "utf-8") }));
  const sample = lines.filter(({ utf8 }) => utf8 === undefined).slice(0, 200)
    .map(({ raw }) => raw).join("\n");
  const encoding = likelyEncoding(sample);
  const text = lines.map(({ raw, utf8 }) =>
    utf8 ?? (encoding && encoding !== WESTERN && decode(raw, encoding) || decodeMixed(raw))
  ).join("\n");
  if (encoding) return { text };
  return { text, doubtfulLine: lines.findIndex(({ utf8 }) => utf8 === undefined) + 1 };
}

function likelyEncoding(sample: string): string | undefined {
  const scores = Object.entries(USUAL).map(([encoding, usual]) => {
    const raw = encoding === WESTERN ? sample.replace(UTF8_SEQUENCE, "e") : sample;
    const text = decode(raw, encoding) ?? "";
    const foreign = text.match(/[^\0-~]/g)?.length ?? 1;
    return { encoding, score: (text.match(usual)?.length ?? 0) / foreign };
  });
  if (scores[0].score >= PLAINLY_WESTERN) return WESTERN;
  const best = scores.reduce((best, next) => next.score > best.score ? next : best);
  return best.score >= LIKELY ? best.encoding : undefined;
}

function decodeMixed(raw: string): string {
  return raw.replace(
    new RegExp(`${UTF8_SEQUENCE.source}|[\\x80-\\xff]`, "g"),
    (piece) => decode(piece, "utf-8") ?? decode(piece, WESTERN)!,
  );
}

// `raw` holds one byte in each character.
function decode(raw: string, encoding: string): string | undefined {
  try {
    const bytes = Uint8Array.from(raw, (byte) => byte.charCodeAt(0));
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
