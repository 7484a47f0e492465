import { DAY } from "../../../lib/base/text/duration.ts";
import { assert } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

function writeOld(repo: Repo, name: string, days: number) {
  repo.write(name, "");
  repo.age(name, days * DAY);
}

Deno.test("cleanup removes stale files and their folders at the configured age", async () => {
  using repo = await Repo.installed();
  repo.configure({ cleanup: { maxAge: "2 days" } });
  writeOld(repo, ".hooktalk/state/a/b/old", 3);
  writeOld(repo, ".hooktalk/state/c/recent", 1);
  assert.equal((await new Session(repo).end()).stdout, "{}");
  assert.deepEqual([repo.exists(".hooktalk/state/a"), repo.exists(".hooktalk/state/c/recent")], [
    false,
    true,
  ]);
});

Deno.test("cleanup never follows a link, not even when the state folder is one", async () => {
  for (const [link, target] of [["state/link", "../journal"], ["state", "journal"]]) {
    using repo = await Repo.installed();
    writeOld(repo, ".hooktalk/journal/old.md", 100);
    if (link !== "state") Deno.mkdirSync(repo.path(".hooktalk/state"));
    Deno.symlinkSync(target, repo.path(`.hooktalk/${link}`));
    repo.advanceClock(20 * DAY);
    await new Session(repo).end();
    assert.ok(repo.exists(".hooktalk/journal/old.md"), link);
  }
});
