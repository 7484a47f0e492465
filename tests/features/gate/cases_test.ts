import { assert } from "../../support/assert.ts";
import { casesIn, decisionOn } from "./support.ts";

for (const name of ["cases", "second", "third", "blind"]) {
  Deno.test(`every command in ${name}.jsonl gets its verdict, from its rule`, () => {
    const wrong = casesIn(name).filter(({ command, expect, rule }) => {
      const decision = decisionOn(command);
      return decision.verdict !== expect || decision.rule !== rule;
    });
    assert.deepEqual(wrong, []);
  });
}
