const UNITS = ["b", "kb", "mb", "gb"];

/** Reads "10MB" or "512 kb" as bytes, at 1,024 a step. Undefined if it is not a size. */
export function parseSize(text: string): number | undefined {
  const [, amount, unit] = /^\s*(\d+(?:\.\d+)?)\s*([kmg]?b)\s*$/.exec(text.toLowerCase()) ?? [];
  return unit ? Math.round(Number(amount) * 1024 ** UNITS.indexOf(unit)) : undefined;
}
