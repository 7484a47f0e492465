import { readTextRange } from "../../base/system/file_range.ts";
import { statOf } from "../../base/system/files.ts";

const TAIL_SIZE = 2 ** 17;
const HEAD_SIZE = 2 ** 12;

/** The first or last lines of a transcript, for facts that a payload leaves out. Never throws. */
export function peek(path: unknown, end: "head" | "tail"): string {
  if (typeof path !== "string") return "";
  const { size = 0, isFile } = statOf(path) ?? {};
  if (!isFile) return "";
  return end === "head"
    ? readTextRange(path, 0, HEAD_SIZE)
    : readTextRange(path, Math.max(0, size - TAIL_SIZE), size);
}
