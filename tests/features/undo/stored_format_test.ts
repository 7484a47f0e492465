import { cpSync } from "node:fs";
import { Agent, repoWith } from "../../core/changes/agent.ts";
import { assert } from "../../support/assert.ts";
import { CHECKOUT } from "../../support/checkout.ts";
import { restored, snapshots, treeOf } from "./support.ts";

Deno.test("a store of version 1 opens whole, in a repo that has none of its objects", async () => {
  using repo = await repoWith({ other: "other\n" });
  cpSync(`${CHECKOUT}/tests/fixtures/undo`, repo.path(".git/hooktalk"), { recursive: true });
  const agent = new Agent(repo);
  assert.deepEqual(snapshots(agent).map(({ cause }) => cause), ["rm .env", "rm -r notes"]);
  await restored(agent, snapshots(agent)[1].id);
  const { notes, ...tree } = treeOf(repo.root);
  assert.ok(notes);
  assert.deepEqual(tree, {
    ".env": "600 COLOUR=blue\n",
    ".gitignore": "644 .env\n",
    "empty": "755",
    "link": "-> notes/plan.md",
    "notes/plan.md": "644 never committed\r\n",
    "run.sh": "755 echo hello\n",
    "tracked.txt": "644 committed\n",
  });
});
