// Snapshots beside the user's git, in the states that it can be in.

import { currentOf } from "../../../lib/core/changes/store/capture.ts";
import { isSecured } from "../../../lib/core/changes/store/seed.ts";
import { storeOf } from "../../../lib/core/changes/store/store.ts";
import { Agent, repoWith } from "../../core/changes/agent.ts";
import { assert } from "../../support/assert.ts";
import type { Repo } from "../../support/repo.ts";
import { restored, snapshot, snapshots, treeOf } from "./support.ts";

const GIT = "git -c user.name=T -c user.email=t@example.com";
const WIPE = "find . -mindepth 1 -maxdepth 1 ! -name .git ! -name .hooktalk -exec rm -r {} +";
const CONFLICT = `git checkout -qb side; echo side > a; ${GIT} commit -qam side; ` +
  `git checkout -q main; echo main > a; ${GIT} commit -qam main;`;
const CHECK_OUT = `git add -A; ${GIT} commit -qm x; rm a dir/b; git $OPTION checkout -q .;`;
// Git trusts a file's stamp only once the index is newer.
const SETTLE = "touch -d '1 hour ago' a dir/b; git $OPTION add -u; git $OPTION status";

const STATES = {
  "autocrlf": `git config core.autocrlf true; ${CHECK_OUT} ${SETTLE}`,
  "autocrlf that has been unset": `OPTION='-c core.autocrlf=true'; ${CHECK_OUT} ${SETTLE}`,
  "a filter that keeps the size": "git config filter.up.smudge 'tr a-z A-Z'; " +
    `git config filter.up.clean 'tr A-Z a-z'; echo 'a filter=up' > .gitattributes; ${CHECK_OUT} ${SETTLE}`,
  "a merge": `${CONFLICT} ${GIT} merge side; test -f .git/MERGE_HEAD`,
  "a rebase": `${CONFLICT} ${GIT} rebase side; test -d .git/rebase-merge`,
  "files that git is told not to look at": "git update-index --assume-unchanged a; " +
    "git update-index --skip-worktree dir/b; echo new > a; echo new > dir/b; echo c > c; git add -N c",
  "a split index": "git config index.version 4; git update-index --split-index",
  "a sparse checkout": "git sparse-checkout set --sparse-index other",
  "a tracked file that is ignored": "echo dir > .gitignore; echo new > dir/b",
  "no commit": "rm -r .git; git init -q; git add a",
  "SHA-256": `rm -r .git; git init -q --object-format=sha256; git add a; ${GIT} commit -qm x`,
  "fileMode off": "git config core.fileMode false; chmod +x a",
};

function gitFolderOf(repo: Repo) {
  return Object.entries(treeOf(repo.path(".git"))).filter(([name]) => !name.startsWith("hooktalk"));
}

for (const [state, setUp] of Object.entries(STATES)) {
  Deno.test(`with ${state}, files come back byte for byte and git stays as it was`, async () => {
    using repo = await repoWith({ a: "one\ntwo\n", "dir/b": "three\n" });
    const { code, stderr } = await repo.sh(setUp);
    assert.equal(code, 0, stderr);
    repo.write("untracked", "mixed\r\nends\n");
    for (const hook of ["post-index-change", "reference-transaction", "fsmonitor"]) {
      repo.write(`.git/hooks/${hook}`, `#!/bin/sh\necho ${hook} >> ${repo.base}/ran\n`);
      Deno.chmodSync(repo.path(`.git/hooks/${hook}`), 0o755);
    }
    await repo.git("config", "core.fsmonitor", ".git/hooks/fsmonitor");
    repo.write(".git/index.lock", "The agent is committing");
    const [files, git] = [treeOf(repo.root), gitFolderOf(repo)];
    const agent = new Agent(repo);
    const id = await snapshot(agent);
    await repo.sh(WIPE);
    await restored(agent, id);
    assert.deepEqual(treeOf(repo.root), files);
    assert.deepEqual([gitFolderOf(repo), repo.ran()], [git, []]);
  });
}

Deno.test("snapshots outlive rewritten history and git gc", async () => {
  using repo = await repoWith({ a: "committed\n", "dir/b": "committed too\n" });
  const agent = new Agent(repo);
  const [first, one] = [treeOf(repo.root), await snapshot(agent)];
  repo.write("c", "committed later\n");
  await repo.commit();
  const [second, two] = [treeOf(repo.root), await snapshot(agent)];
  const blob = (await repo.git("rev-parse", "HEAD:a")).trim();
  await repo.sh(
    `git checkout -q --orphan new; git rm -qrf .; ${GIT} commit -q --allow-empty -m x; ` +
      "git branch -D main; git reflog expire --expire=now --all; git gc -q --prune=now",
  );
  assert.equal((await repo.sh(`git cat-file -e ${blob}`)).code, 1);
  await restored(agent, one);
  assert.deepEqual(treeOf(repo.root), first);
  await restored(agent, two);
  assert.deepEqual(treeOf(repo.root), second);
});

Deno.test("each worktree has its own snapshots", async () => {
  using repo = await repoWith({ a: "a\n" });
  await repo.git("worktree", "add", "-q", "../linked");
  repo.write("../linked/work", "work\n");
  const [main, linked] = [new Agent(repo), new Agent(repo, `${repo.base}/linked`)];
  const ids = [await snapshot(main), await snapshot(linked)];
  assert.deepEqual([main, linked].map((agent) => snapshots(agent).map(({ id }) => id)), [[ids[0]], [
    ids[1],
  ]]);
  repo.remove("../linked/work");
  await restored(linked, ids[1]);
  assert.deepEqual([repo.read("../linked/work"), repo.exists("work")], ["work\n", false]);
});

Deno.test("a submodule's and a nested repo's files are saved when a call removes them", async () => {
  using repo = await repoWith({ a: "a\n" });
  await repo.sh(
    "git -c protocol.file.allow=always submodule add -q ./ sub; echo edit > sub/a; " +
      "git init -q nested; echo work > nested/work",
  );
  const agent = new Agent(repo);
  const id = await snapshot(agent);
  repo.write("nested/unseen", "stays\n");
  await restored(agent, id);
  assert.equal(repo.read("nested/unseen"), "stays\n");
  const files = treeOf(repo.root);
  await agent.sh("rm -rf sub nested");
  await restored(agent, id);
  assert.deepEqual(treeOf(repo.root), files);
});

Deno.test("a large checkout keeps converted files and the modes of what a call removes", async () => {
  using repo = await repoWith({
    "dos/.gitattributes": "*.txt eol=crlf\n",
    "dos/a.txt": "a\n",
    "keys/k": "k",
  });
  // Long names make the index of a large checkout from few files.
  const deep = Array(12).fill("x".repeat(250)).join("/");
  for (let n = 0; n < 750; n++) repo.write(`${deep}/${n}`, "");
  await repo.sh(
    `git add -A; ${GIT} commit -qm x; rm dos/a.txt; git checkout -q .; chmod 600 keys/k; ` +
      "mkdir keys/empty; touch -d '1 hour ago' dos/a.txt; git status",
  );
  const files = treeOf(repo.root);
  const agent = new Agent(repo);
  agent.prompt();
  const id = (await agent.sh("rm -r dos keys"))!.snapshot!;
  const store = storeOf(agent.project)!;
  const { seed } = currentOf(store)!;
  assert.ok(seed.isLarge);
  await restored(agent, id);
  assert.deepEqual(treeOf(repo.root), files);
  for (let tries = 0; tries < 600 && !isSecured(store, seed); tries++) await repo.sh("sleep 0.1");
  assert.ok(isSecured(store, seed));
});
