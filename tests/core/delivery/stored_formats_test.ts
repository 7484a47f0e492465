import { hashOf } from "../../../lib/base/text/hash.ts";
import { assert, includes } from "../../support/assert.ts";
import { fixture } from "../../support/checkout.ts";
import { boxTitles } from "../../support/reminders.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

Deno.test("the config, reminder state and log of version 1 open whole", async () => {
  using repo = await Repo.installed();
  const places = {
    "hooktalk.jsonc": ".claude",
    "delivery.json": ".hooktalk/state",
    "errors.json": ".hooktalk/state",
    "prompts": ".hooktalk/state/sessions/first",
    "reminders.json": ".hooktalk/state/sessions/first",
    "facts.json": `.hooktalk/state/checkouts/${hashOf(repo.root)}`,
    "events.jsonl": ".hooktalk/log",
  };
  for (const [name, folder] of Object.entries(places)) {
    repo.write(`${folder}/${name}`, fixture(`stored/v1/${name}`));
  }
  repo.advanceClock(Date.parse("2026-12-25T07:05:30Z") - Date.now());
  assert.deepEqual((await repo.log()).map(({ kind }) => kind), ["gate", "delivery", "error"]);

  const session = new Session(repo, "first");
  const { context } = await session.prompt("Commit it");
  includes(context, "The third prompt.");
  assert.deepEqual(boxTitles(context), ["Branch Behind Upstream"]);
  assert.deepEqual(boxTitles((await session.stop(context)).user), ["Note", "Disk Space"]);
  assert.equal((await session.bash("npm install")).verdict, "deny");
  assert.equal((await session.start("resume")).user, "");
});
