import { parseOptions } from "../../lib/shell/programs/options.ts";
import { startersOf } from "../../lib/shell/programs/run.ts";
import { assert } from "../support/assert.ts";
import { assertRows, effects } from "./support.ts";

Deno.test("a wrapper's options do not hide its command", () =>
  assertRows(
    `doppler run -p app -c dev --
doppler --config dev run --not-in-the-table value --
dotenv run --
dotenv -f .env.test run
dotenv -e .env -c production --
dotenv -c -e .env --
dotenvx run -f .env --convention nextjs --
op run --account me --env-file=.env --
infisical run --env dev --path /api --
aws-vault exec --duration 1h prod --
chamber exec one two --
railway run -s api
env-cmd -f .env
npx -y --registry https://example.test
npm exec -w web --
pnpm --filter web exec
pnpm -r
yarn workspace web
yarn run
bunx --bun
deno x -c deno.json
bundle exec
uv run --with-requirements r.txt --no-project --index-url u
uv -q tool run --from x
poetry run
pipx run --spec x
conda run -n base --no-capture-output
mise exec node@20 --
python3.12 -u -m
sudo -E --other-user me
chroot --userspec a:b /srv
chrt -T 5 10
unshare --map-user 0 -r
systemd-run -u job -p A=b --user
arch -arm64
strace -f -a 40 -o log
xvfb-run -a -w 3
sshpass -p x
runuser -u me --
watch -q 3
timeout --not-in-the-table 1 --`.split("\n")
      .map((wrapper) => [`${wrapper} git push --force`, "git push --force"]),
  ));

Deno.test("wrappers take scripts and folders, and a command's own -- starts nothing", () =>
  assertRows([
    ["doppler run --command 'a && git push'", "git push"],
    ["pnpm -C web exec -c 'a | git push'", "web$ git push"],
    ["hyperfine -c 'git push' ls", "git push"],
    ["mise exec node@20 -c 'git push'", "git push"],
    ["sops exec-env s.json 'git push'", "git push"],
    ["npx wrangler@3 deploy", "wrangler deploy"],
    ["nice git log -- sudo", "!sudo x", "git log -- sudo"],
    ["python3 tool.py -m sudo", "!sudo"],
    ["pnpm add sudo", "!sudo"],
  ]).then(async () => {
    for (
      const line of ["uv run --frozen rg -- sudo", "npx -y grep -r -- sudo", "env a b -- sudo"]
    ) {
      assert.ok((await effects(line)).runs.every(({ name }) => name !== "sudo"), line);
    }
  }));

Deno.test("every way in which git and the HTTP clients show a file reads it", () =>
  assertRows([
    ...`git show --stat -p -- .env
git log -u -- .env
git log -U3 --stat .env
git log --patch-with-stat .env
git log -L 1,5:.env
git show --stat HEAD:.env
git whatchanged -p .env
git diff-tree -p HEAD .env
git annotate .env
curl --data-ascii @.env u
curl -F 'files[]=@.env' u
curl -F 'a.b=@"x",.env;type=text/plain' u
curl -F 'a=<.env' u
curl --data-urlencode name@.env u
curl --url-query @.env u
curl -H @.env u
curl -T '{a,.env}' u
http POST u field@.env
gh api u -F body=@.env
gh gist create .env`.split("\n").map((line) => [line, "read .env"]),
    ...`git show --stat -- .env
git log --oneline .env
git diff --numstat .env
git cat-file -e HEAD:.env
curl -d to=@.env u
curl --form-string a=@.env u`.split("\n").map((line) => [line, "!read"]),
  ]));

Deno.test("a write says what it loses", () =>
  assertRows([
    ["a > x 2>> y", "overwritten x", "write y"],
    ["mv a b", "removed a", "overwritten b"],
    ["sed -i s/a/b/ x; tee -a y; chmod +x z", "overwritten x", "write y", "write z"],
    ["git reset --hard", "overwritten <unknown>"],
    ["git clean -fd", "removed <unknown>"],
    ["git restore a", "overwritten a"],
    ["git checkout main; git stash list; git clean -n; tar tf a", "!overwritten", "!removed"],
  ]));

Deno.test("a run knows its starters and its input, and an access its run and text", async () => {
  const { runs, reaches } = await effects("cat a.sql | nice uv run psql; echo hi >> log");
  const [cat, , , psql, echo] = runs;
  assert.deepEqual(startersOf(psql).map(({ name }) => name), ["uv", "nice"]);
  assert.deepEqual(psql.stdinFiles, ["/home/dev/project/a.sql"]);
  assert.ok(cat.gives && psql.takes?.includes(cat.gives) && !psql.gives);
  const { run, text } = reaches.find(({ kind }) => kind === "write")!;
  assert.ok(run === echo && text === "hi\n");
});

Deno.test("options may have one dash, or allow no abbreviation", () => {
  const go = parseOptions(["-var", "a=b", "-auto-approve", "plan"], "(one-dash) var=");
  assert.deepEqual([...go.given, go.operands], [["var", ["a=b"]], ["auto-approve", []], ["plan"]]);
  assert.deepEqual(parseOptions(["--for", "x"], "(exact) format=").operands, ["x"]);
});

Deno.test("a command for another machine or a container is marked as such", () =>
  assertRows([
    ["ssh -i key -p 22 web1 -t 'cd /srv && rm -rf ~'", "ssh web1: rm -rf ~"],
    ["ssh web1 <<EOF\ndropdb shop\nEOF", "ssh web1: dropdb shop"],
    ["ssh a docker exec db dropdb x", "ssh a docker exec db: dropdb x"],
    ["X=1; ssh a 'echo $X'", "ssh a: echo <unknown>"],
    ["ssh -N -L 1:a:2 web1", "!web1"],
    ["docker --context c exec -itu root -e A=1 db sh -c 'echo $A'", "docker exec db: echo 1"],
    ["docker run --rm --name x --network n -v a:b pg dropdb x", "docker run pg: dropdb x"],
    ["docker run --entrypoint dropdb pg x", "docker run pg: dropdb x"],
    ["docker run amazon/aws-cli s3 ls", "docker run amazon/aws-cli: aws s3 ls"],
    ["docker compose -f a.yml --profile p exec -T db dropdb x", "docker compose exec db: dropdb x"],
    ["docker-compose run --rm --no-deps web rake a", "docker-compose run web: rake a"],
    ["docker compose --dry-run run web rake a", "!rake"],
    ["kubectl -n prod exec -it pod -c app -- dropdb x", "kubectl exec pod: dropdb x"],
    ["oc rsh pod dropdb x", "oc rsh pod: dropdb x"],
    ["heroku run rails db:drop -a shop", "heroku run: rails db:drop"],
    ["fly ssh console -C 'dropdb x'", "fly ssh: dropdb x"],
    ["sail artisan db:wipe", "sail: php artisan db:wipe"],
  ]));
