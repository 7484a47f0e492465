import { assert } from "../../support/assert.ts";
import { casesIn, decisionOn } from "./support.ts";

for (const name of ["cases", "second", "third", "blind"]) {
  Deno.test(`every command in ${name}.jsonl gets its verdict, from its rule`, async () => {
    const wrong = [];
    for (const { command, expect, rule } of casesIn(name)) {
      const decision = await decisionOn(command);
      if (decision.verdict !== expect || decision.rule !== rule) {
        wrong.push({ command, expect, ...decision });
      }
    }
    assert.deepEqual(wrong, []);
  });
}
