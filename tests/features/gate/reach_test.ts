// The rules beyond the line itself: in packs, in scripts, on other machines and in other checkouts.

import { includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { assertVerdicts, decisionOn, placesAt } from "./support.ts";

Deno.test("a pack follows its own setting, else that of services, and can be exempted", async () => {
  const [cluster, volumes] = ["kubectl delete namespace shop", "docker compose down -v"];
  await assertVerdicts({ ask: [cluster, volumes] });
  await assertVerdicts({ deny: [cluster], allow: [volumes] }, {
    builtin: { services: "off" },
    packs: { kubernetes: "deny" },
  });
  await assertVerdicts({ ask: [cluster, volumes] }, {
    packs: { kubernetes: "never", nope: "off" },
  });
  await assertVerdicts({
    allow: [volumes, "npx prisma migrate reset", "kubectl delete namespace test-1"],
    ask: [cluster, `${volumes} && terraform destroy`],
  }, {
    exempt: [
      { rule: "services", command: [volumes, "npx prisma migrate reset"] },
      { rule: "kubernetes", command: "kubectl delete namespace test-*" },
      { rule: "cloud", command: cluster },
    ],
  });
});

Deno.test("in a script on disk, what is certain counts and the rest passes", async () => {
  using repo = await Repo.empty();
  const scripts = {
    release: "./ship.sh",
    clean: 'rm -rf "$OUT" "$HOME/.cache/$NAME" dist; git $ACTION; $TOOL -rf /; npm $TASK',
    start: "cat .env; ./ctx init",
    generate: "echo x > src/generated/a.ts",
    deps: "npm install",
    wipe: "rm -rf ~",
  };
  repo.write("package.json", JSON.stringify({ scripts }));
  repo.write("ship.sh", "#!/bin/sh\ngit push --force\n");
  const places = placesAt(repo.root, repo.home);
  const rules = [{ write: "src/generated/**" }, { command: "npm install" }];
  await assertVerdicts(
    {
      allow: ["npm run clean", "npm start", "npm run generate"],
      deny: ["npm run release", "npm run wipe", "npm run deps"],
    },
    { rules },
    places,
  );
  const { reason } = await decisionOn("npm run release", {}, places);
  for (const part of ["`git push --force` (reached through `npm run release`, then", "ship.sh"]) {
    includes(reason, part);
  }
  await assertVerdicts({ allow: ["npm run release", "npm run deps"], deny: ["./ship.sh"] }, {
    exempt: ["push", "destructive"].map((rule) => ({ rule, command: "npm run release" })),
    rules: [{ command: ["npm install", "!npm run deps"] }],
  }, places);
});

Deno.test("on another machine, only packs and the removal of / or home apply", async () => {
  await assertVerdicts({
    deny: ["ssh web 'sudo rm -rf /'", "ssh web 'rm -rf ~/*'", "docker exec db rm -rf /root"],
    ask: ["ssh web dropdb shop", "kubectl exec db -- psql -c 'DROP TABLE users'"],
    allow: [
      "ssh web 'sudo systemctl restart app; ./ctx init; git reset --hard; cat .env'",
      "ssh web 'rm -rf /var/www/old ~/project ~/project/.git; echo > ~/.claude/settings.json'",
      "docker exec web sh -c 'rm -rf \"$X\"; npm install'",
    ],
  }, { rules: [{ command: "npm install" }] });
  includes((await decisionOn("ssh web dropdb shop")).reason, "(run by `ssh web`)");
});

Deno.test("what a tool rebuilds may be removed from a neighbouring checkout", async () => {
  await assertVerdicts({
    allow: [
      "rm -rf ../other/.venv ../other/web/node_modules",
      "rm -rf ../*/node_modules",
      "cd ../other && rm -rf node_modules/.cache src/__pycache__",
    ],
    deny: [
      "rm -rf ../other",
      "rm -rf ../other/node_modules ../other/src",
      "rm -rf ../other/node_modules/..",
      "rm -rf ../other/build",
      "rm -rf ~/.venv",
      "rm -rf ~/.nvm/versions/node/v22/lib/node_modules",
      "rm -rf /usr/lib/node_modules",
    ],
  });
  using repo = await Repo.empty({ name: "a/project" });
  for (const name of [".git/HEAD", "Cargo.toml"]) repo.write(`../../b/other/${name}`, "");
  await assertVerdicts(
    { allow: ["rm -rf ../../b/other/target"], deny: ["rm -rf ../../b/other/dist"] },
    {},
    { ...placesAt(repo.root, repo.home), temps: [] },
  );
});

Deno.test("path rules hold from inside a submodule, also in a linked worktree", async () => {
  using repo = await Repo.empty();
  await repo.commit();
  await repo.git("worktree", "add", "-q", "trees/one");
  for (const outer of [".", "trees/one"]) {
    await repo.git("init", "-q", `${outer}/vendor/lib`);
    await assertVerdicts(
      {
        deny: ["touch guarded.c", "touch ../../src/a.c"],
        ask: ["touch ../../.claude/hooktalk.jsonc"],
        allow: ["touch src/a.c", "rm -rf ../../dist"],
      },
      { rules: [{ write: ["vendor/lib/guarded.c", "src/**"] }] },
      { ...placesAt(repo.path(`${outer}/vendor/lib`), repo.home, repo.root), temps: [] },
    );
  }
});
