import type { Folders } from "./folders.ts";
import { Trace } from "./interpreter/context.ts";
import { parser } from "./interpreter/parser.ts";
import * as beyondPlain from "./interpreter/beyond_plain.ts";
import { type Analysis, follow } from "./line.ts";

/**
 * What a line itself would run, without a look inside scripts, other languages or other machines.
 * It answers at once, at the price of loading the parser. Hooks use `effectsOf`.
 */
export function analyse(line: string, cwd: string, places: Folders): Analysis {
  parser.supply(beyondPlain);
  return follow(line, cwd, new Trace(places, false));
}
