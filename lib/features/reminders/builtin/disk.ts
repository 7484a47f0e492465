import { readFacts } from "../facts.ts";
import type { Builtin } from "../reminder.ts";

const GIB = 2 ** 30;

/** The disk that holds the project is nearly full. */
export const disk: Builtin<{ warn?: number; critical?: number; freeBelowGb?: number }> = {
  id: "disk",
  pattern: "escalate",
  every: "1d",
  title: "Disk Space",
  text: "The disk that holds this project is {percent}% full, with {free} left.",
  check({ project }, { warn = 85, critical = 95, freeBelowGb = 10 }) {
    const { usedPercent = -1, freeBytes = Infinity } = readFacts(project).disk ?? {};
    const level = usedPercent >= critical ? "critical" : usedPercent >= warn && "warn";
    if (!level || freeBytes >= freeBelowGb * GIB) return [];
    const free = freeBytes >= GIB
      ? `${(freeBytes / GIB).toFixed(1)} GB`
      : `${Math.floor(freeBytes / 2 ** 20)} MB`;
    return [{ level, key: level, values: { percent: Math.floor(usedPercent), free } }];
  },
};
