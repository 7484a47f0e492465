import { readTextRange, statOf } from "../../base/system/files.ts";
import { findUp, resolvePath } from "../../base/system/paths.ts";
import { replaceRare } from "../../base/text/plain.ts";
import { isGlob, isKnown, withoutMarkers } from "../value.ts";

const LARGEST = 128 * 1024;
const MOST_FILES = 128;
const MOST_LOOK_UPS = 1000;

/** The scripts and task files that a line leads to. */
export class ScriptFiles {
  #texts = new Map<string, string | undefined>();
  #read = 0;

  /**
   * `written` has the files that the line itself writes, which come before those on disk.
   * `noteUnread` is told of each file that a limit cuts short, and where.
   */
  constructor(
    readonly written: ReadonlyMap<string, string>,
    readonly noteUnread: (path: string, where: string) => void,
  ) {}

  /** A file's text, or the first lines of a long one. Undefined if it is missing or binary. */
  text(path: string): string | undefined {
    if (this.written.has(path)) return this.written.get(path);
    if (!this.#texts.has(path) && this.#texts.size < MOST_LOOK_UPS && this.#read < MOST_FILES) {
      this.#texts.set(path, isKnown(path) && !isGlob(path) ? this.#fromDisk(path) : undefined);
    }
    return this.#texts.get(path);
  }

  /** The nearest file with one of these names, in a folder or above it. */
  nearest(start: string, names: string[]): { folder: string; text: string } | undefined {
    if (!isKnown(start)) return undefined;
    let text: string | undefined;
    const folder = findUp(
      start,
      (folder) => names.some((name) => (text = this.text(resolvePath(folder, name))) !== undefined),
    );
    return folder === undefined ? undefined : { folder, text: text! };
  }

  #fromDisk(path: string): string | undefined {
    // Reading a pipe or a device could wait for ever.
    const file = statOf(path);
    if (!file?.isFile || file.size === 0) return undefined;
    if (++this.#read === MOST_FILES) this.noteUnread(path, `the last of ${MOST_FILES} files`);
    try {
      let text = readTextRange(path, 0, Math.min(file.size, LARGEST));
      if (text.includes("\0")) return undefined;
      if (file.size > LARGEST) {
        // A cut inside a command could turn `/tmp/x` into `/`.
        text = text.slice(0, text.lastIndexOf("\n") + 1);
        if (/^#!(?!.*(sh|make|just)\b)/.test(text)) return undefined;
        this.noteUnread(path, `after line ${text.split("\n").length - 1}, at 128 KiB`);
      }
      return replaceRare(withoutMarkers(text), /^\ufeff|\r(?=\n)/g, "");
    } catch {
      // A file that cannot be read is not followed.
      return undefined;
    }
  }
}
