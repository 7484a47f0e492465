import { DAY } from "../../../lib/base/text/duration.ts";
import { assert, excludes, includes, occurrences } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { handoffOf, ran, work } from "./work.ts";

async function json(repo: Repo, ...args: string[]) {
  return JSON.parse((await repo.cli(...args, "--json")).stdout);
}

Deno.test("rows that a second compaction writes again count once", async () => {
  using repo = await Repo.installed();
  const session = new Session(repo, "s");
  const record = session.record.bind(session);
  session.record = (row) => record({ uuid: crypto.randomUUID(), ...row });
  const compact = () => session.record({ type: "system", subtype: "compact_boundary" });
  work(session, "Fix the importer");
  ran(session, "make check", "segfault");
  compact();
  const early = repo.read(session.transcript);
  work(session, "Now mend the segfault");
  ran(session, "make check");
  await session.fire("PreCompact");
  repo.write(session.transcript, repo.read(session.transcript) + early);
  compact();

  await repo.cli("journal", "export");
  const { markdown, prompts } = await json(repo, "journal", "show", "s");
  assert.equal(prompts, 2);
  assert.equal(occurrences(markdown, "> Fix the importer"), 1);
  assert.equal(occurrences(markdown, "was compacted"), 2);
  const { failures, requests, lastReply } = await json(repo, "handoff");
  assert.deepEqual({ failures, requests, lastReply }, {
    failures: [],
    requests: ["Fix the importer", "Now mend the segfault"],
    lastReply: "Worked on: Now mend the segfault",
  });
});

for (const isReused of [false, true]) {
  const fate = isReused ? "now holds another project" : "is gone";
  Deno.test(`sessions outlive a rename of the folder, whose old path ${fate}`, async () => {
    using repo = await Repo.installed();
    const before = repo.root;
    await work(new Session(repo, "saved"), "Saved before the move").end();
    const later = new Session(repo, "later");
    Object.assign(repo, { root: `${repo.base}/renamed` });
    Deno.renameSync(before, repo.root);
    if (isReused) Deno.mkdirSync(before);
    work(later, isReused ? "Another project's" : "Never saved");

    await repo.cli("journal", "export", "--all");
    const pages = await json(repo, "journal", "list");
    assert.deepEqual(pages.map(({ id }) => id).sort(), isReused ? ["saved"] : ["later", "saved"]);
    includes((await repo.cli("journal", "show", "saved")).stdout, "- `src/main.ts`");
    const handoffs = await json(repo, "handoff", "list");
    assert.deepEqual(handoffs.map(({ files }) => files), pages.map(() => ["src/main.ts"]));

    for (const folder of ["handoffs", "journal"]) repo.remove(`.hooktalk/${folder}`);
    assert.equal((await json(repo, "journal", "export", "--all")).new, pages.length);
  });
}

Deno.test("what is dated in the future hides nothing newer", async () => {
  using repo = await Repo.installed();
  const future = Date.now() + 400 * DAY;
  const stored = work(new Session(repo, "stored"), "Saved by a wrong clock");
  await stored.end();
  const path = ".hooktalk/handoffs/stored.json";
  repo.write(path, JSON.stringify({ ...JSON.parse(repo.read(path)), activeAt: future }));
  includes((await new Session(repo).start()).context, "> Saved by a wrong clock");

  await work(new Session(repo, "newer"), "The newer work").end();
  const unread = new Session(repo, "unread");
  const record = unread.record.bind(unread);
  unread.record = (row) => record({ ...row, timestamp: new Date(future).toISOString() });
  repo.age(work(unread, "Written by a wrong clock").transcript, -400 * DAY);
  includes((await new Session(repo).start()).context, "> The newer work");
  const listed = await json(repo, "handoff", "list");
  assert.deepEqual(listed.map(({ sessionId }) => sessionId), ["newer", "stored", "unread"]);
  await repo.cli("journal", "export");
  assert.deepEqual(Object.keys(repo.snapshot(".hooktalk/journal")), ["newer.md"]);
});

Deno.test("`show` prints the text that was written, wherever its output goes", async () => {
  using repo = await Repo.installed();
  const session = work(new Session(repo, "s"), "Make Map<K, V> faster");
  const reply = "See [a](b) and `&lt;`:\n---\n```html\n&lt;p&#35;\n```\nx < y";
  session.reply(reply);
  await session.end();
  await repo.cli("journal", "export");
  excludes(handoffOf(session), "Map<K");
  const journal = (await repo.cli("journal", "show", "s")).stdout;
  for (const part of ["# Make Map<K, V> faster", reply]) includes(journal, part);
  includes((await repo.cli("handoff")).stdout, reply.replace(/^/gm, "> "));
});
