import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { addEarlierSession, Session } from "../../support/session.ts";

// Every wait is made of short pauses, so counting them needs no clock.
function countPauses(repo: Repo) {
  repo.write(
    "../pauses.mjs",
    `Atomics.wait = (_, __, ___, ms) => Deno.writeTextFileSync("${repo.root}/.hooktalk/waited", ".".repeat(ms), { append: true });`,
  );
  repo.addProgram(
    "deno",
    `shift; exec "${Deno.execPath()}" run --preload "${repo.base}/pauses.mjs" "$@"`,
  );
  return async (action: () => Promise<unknown>) => {
    repo.write(".hooktalk/waited", "");
    await action();
    return repo.read(".hooktalk/waited").length;
  };
}

Deno.test("locks that a suspended hook holds cost one short wait, and later events next to none", async () => {
  using repo = await Repo.installed();
  repo.write(".context/RULES.md", "Prices are in cents.");
  const session = new Session(repo);
  await session.start();
  await session.stop();
  for (let n = 0; n < 7; n++) addEarlierSession(repo, `earlier-${n}`);
  const held = Object.keys(repo.snapshot(".hooktalk/locks")).map((name) =>
    Deno.openSync(repo.path(`.hooktalk/locks/${name}`))
  );
  for (const file of held) file.lockSync(true);
  const waited = countPauses(repo);

  const atStart = await waited(() => new Session(repo).start());
  assert.ok(atStart >= 2000 && atStart < 3000, `${atStart} ms`);
  repo.write(".context/RULES.md", "Prices are in euros now.");
  await waited(() => session.bash("ls"));
  const atCall = await waited(() => session.bash("ls"));
  assert.ok(atCall > 0 && atCall <= 200, `${atCall} ms`);

  for (const file of held) file.close();
  includes((await session.bash("ls")).context, "euros");
});
