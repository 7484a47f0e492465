import { assert } from "../support/assert.ts";
import { MATRIX } from "./conformance/delivery.ts";
import { observe, type Session, throughClaude, throughLoop } from "./conformance/play.ts";
import { DISCARDS, SEMANTICS } from "./conformance/semantics.ts";
import { bash } from "./support/anthropic_model.ts";

async function compare(session: Session, { inOrder = false } = {}) {
  const [claude, loop] = await Promise.all(
    [throughClaude, throughLoop].map((play) => observe(session, play)),
  );
  // The hooks of one event start together.
  if (!inOrder) [claude, loop].forEach(({ fired }) => fired.sort());
  const hidden = session.probes.filter(({ hidden }) => hidden).map(({ token }) => token);
  assert.deepEqual({ ...loop, shown: loop.shown.filter((it) => !hidden.includes(it)) }, claude);
  return claude;
}

for (const [name, session] of Object.entries(MATRIX)) {
  Deno.test(`the loop and Claude Code agree on ${name}`, async () => {
    const { fired } = await compare(session);
    assert.deepEqual(fired, session.probes.map(({ token }) => token).sort());
  });
}

for (const [name, session] of Object.entries(SEMANTICS)) {
  Deno.test(`the loop and Claude Code agree on ${name}`, async () => {
    const { fired } = await compare(session, { inOrder: name === "the order of events" });
    assert.notDeepEqual(fired, []);
  });
}

for (const [name, session] of Object.entries(DISCARDS)) {
  Deno.test(`neither the loop nor Claude Code runs hooks with ${name}`, async () => {
    assert.deepEqual((await compare(session)).fired, []);
  });
}

Deno.test("only the loop fires Stop at a turn limit, and only Claude Code a typeless SubagentStop", async () => {
  const session = {
    prompts: ["One", "/compact"],
    script: [bash("work"), bash("work")],
    maxTurns: 1,
    probes: ["Stop", "SubagentStop"].map((event) => ({ event, token: event, script: "" })),
  };
  assert.deepEqual((await observe(session, throughLoop)).fired, ["Stop"]);
  assert.deepEqual((await observe(session, throughClaude)).fired, ["SubagentStop"]);
});
