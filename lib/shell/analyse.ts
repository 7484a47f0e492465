import type { Folders } from "./folders.ts";
import { Trace } from "./interpreter/context.ts";
import { parser } from "./interpreter/parser.ts";
import * as beyondPlain from "./interpreter/beyond_plain.ts";
import { type Analysis, follow } from "./line.ts";
import { RARE_WRAPPERS } from "./programs/rare_wrappers.ts";
import { rareWrappers } from "./programs/wrappers.ts";

/**
 * What a line itself would run, without a look inside scripts, other languages or other machines.
 * It answers at once, at the price of loading the parser. Hooks use `effectsOf`.
 */
export function analyse(line: string, cwd: string, places: Folders): Analysis {
  parser.supply(beyondPlain);
  rareWrappers.supply({ RARE_WRAPPERS });
  return follow(line, cwd, new Trace(places, false));
}
