import { dirname, join } from "node:path";
import { RARE_WRAPPERS } from "../../../lib/shell/programs/rare_wrappers.ts";
import { RARE_NAMES } from "../../../lib/shell/programs/wrapper_table.ts";
import { assert } from "../../support/assert.ts";
import { CHECKOUT } from "../../support/checkout.ts";

function loadedWith(file: string, seen = new Set<string>()) {
  if (seen.has(file) || !seen.add(file) || !file.endsWith(".ts")) return seen;
  const text = Deno.readTextFileSync(`${CHECKOUT}/lib/${file}`);
  for (const [, name] of text.matchAll(/^import (?!type )[^;]*?"([^"]+)";/gm)) {
    loadedWith(name[0] === "." ? join(dirname(file), name) : name, seen);
  }
  return seen;
}

Deno.test("a call that nothing matches loads no validator, and a file tool no rule on runs", () => {
  const heavy = (door: string, pattern: RegExp) =>
    [...loadedWith(`features/gate/${door}`)].filter((file) => pattern.test(file));
  const afterMatch = /zod|verdicts|allow_once|gate\/(secrets\/(?!mod|marks)|trust|losses|decide)/;
  const ofShell = /unbash|shell\/interpreter|shell\/programs\/(?!run)|on_runs|packs/;
  for (const door of ["judge.ts", "team/offences.ts"]) assert.deepEqual(heavy(door, ofShell), []);
  for (const door of ["judge.ts", "rules/on_runs.ts", "team/offences.ts", "team/commands.ts"]) {
    assert.deepEqual(heavy(door, afterMatch), [], door);
  }
  assert.ok(heavy("verdicts.ts", /zod/).length > 0);
});

Deno.test("every rare wrapper is among the names that have its table loaded", () => {
  assert.deepEqual(
    RARE_NAMES.split(" ").sort(),
    Object.keys(RARE_WRAPPERS).join(" ").split(" ").sort(),
  );
});
