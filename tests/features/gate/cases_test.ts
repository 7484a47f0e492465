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

Deno.test("every command in blind_reach.jsonl is stopped or passed as it should be", async () => {
  const wrong = [];
  for (const { command, expect } of casesIn("blind_reach")) {
    const { verdict, rule } = await decisionOn(command);
    if ((verdict === "allow") !== (expect === "pass") || rule === "unjudged") wrong.push(command);
  }
  assert.deepEqual(wrong, []);
});
