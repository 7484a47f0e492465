import { readTextRange } from "../../base/system/file_range.ts";
import { statOf } from "../../base/system/files.ts";
import { hashOf } from "../../base/text/hash.ts";
import type { Cursor } from "./read.ts";

const SAMPLE_BYTES = 1024;

/** A cursor that can be stored, since it can tell when its transcript has been rewritten. */
export interface Bookmark extends Cursor {
  check: string;
}

/** Marks a place in a transcript. */
export function bookmarkAt(path: string, offset: number): Bookmark {
  const sample = (start: number, end: number) =>
    statOf(path)?.isFile ? readTextRange(path, Math.max(0, start), Math.min(offset, end)) : "";
  return { offset, check: hashOf(sample(0, SAMPLE_BYTES) + sample(offset - SAMPLE_BYTES, offset)) };
}

/** Whether the transcript still is, up to the bookmark, what it was then. */
export function stillHolds(path: string, { offset, check }: Bookmark): boolean {
  return offset >= 0 && bookmarkAt(path, offset).check === check;
}
