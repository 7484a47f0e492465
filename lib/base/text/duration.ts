import { count } from "./plain.ts";

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: [names: string[], size: number][] = [
  [["week", "w", "wk"], 7 * DAY],
  [["day", "d"], DAY],
  [["hour", "h", "hr"], HOUR],
  [["minute", "m", "min"], MINUTE],
  [["second", "s", "sec"], SECOND],
];

/** Reads "2d", "2 days", "48H" or "1h 30m" as milliseconds. Undefined if it is not a duration. */
export function parseDuration(text: string): number | undefined {
  if (text.trim() === "0") return 0;
  let total: number | undefined;
  const rest = text.toLowerCase().replace(/(\d+(?:\.\d+)?)\s*([a-z]+)/g, (part, amount, unit) => {
    const size = UNITS.find(([names]) =>
      names.some((name) => unit === name || (name.length > 1 && unit === `${name}s`))
    )?.[1];
    if (size === undefined) return part;
    total = (total ?? 0) + Number(amount) * size;
    return "";
  });
  return rest.trim() === "" ? total : undefined;
}

/** A span of time in its largest whole unit up to days: "3 days", "1 hour". */
export function describeDuration(milliseconds: number): string {
  const [names, size] = UNITS.slice(1).find(([, size]) => milliseconds >= size) ?? UNITS.at(-1)!;
  return count(Math.max(0, Math.floor(milliseconds / size)), names[0]);
}

/** A time as the user's own clock showed it: "2026-03-14 09:26". */
export function localTime(time: number | string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "undated";
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}
