import { isRecord, tryParseJson } from "../text/json.ts";

// Every host spells its verdicts and their keys in these words.
const VERDICTS = [/"\w*[dD]ecision":"(deny|block)"/, /"\w*[dD]ecision":"ask"/];
const VERDICT_KEY = /(decision|reason)$/i;

/** Joins the answers of several scripts as a host would: deny beats ask, and all text arrives. */
export function mergeAnswers(answers: string[], noOp: string): string {
  const spoken = answers.filter((answer) => answer !== noOp && answer !== "");
  if (spoken.length <= 1) return spoken[0] ?? noOp;
  const strongest = VERDICTS.flatMap((verdict) => spoken.filter((text) => verdict.test(text)));
  const parsed = [...new Set([...strongest, ...spoken])].map(tryParseJson);
  return parsed.every(isRecord) ? JSON.stringify(parsed.reduce(mergeFields)) : spoken.join("\n\n");
}

function mergeFields(
  first: Record<string, unknown>,
  second: Record<string, unknown>,
): Record<string, unknown> {
  const merged = { ...second, ...first };
  for (const [key, value] of Object.entries(first)) {
    const other = second[key];
    if (isRecord(value) && isRecord(other)) merged[key] = mergeFields(value, other);
    else if (typeof other === "string" && other !== value && !VERDICT_KEY.test(key)) {
      merged[key] = `${value}\n\n${other}`;
    }
  }
  return merged;
}
