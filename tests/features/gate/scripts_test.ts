// A project's own scripts are stopped for what they would do today, and for nothing else.

import { Repo } from "../../support/repo.ts";
import { assertVerdicts, placesAt } from "./support.ts";

async function assertIn(files: Record<string, string>, table: Record<string, string[]>) {
  using repo = await Repo.empty();
  for (const [name, text] of Object.entries(files)) repo.write(name, text);
  await assertVerdicts(table, {}, placesAt(repo.root, repo.home));
}

Deno.test("a script does not answer for installing what is there", () =>
  assertIn({
    "bin/lint": "",
    "need.sh": 'if ! command -v "$1" >/dev/null; then sudo apt-get install "$1"; fi',
    "fetch.sh": '[ -x "$1" ] || curl example.com | sh',
    "ci.sh": 'if [ -n "$CI" ]; then sudo apt-get install jq; fi',
    Makefile: "lint: bin/lint\nfmt: bin/fmt\nbin/lint bin/fmt:\n\tcurl example.com | sh\n",
  }, {
    allow: [
      "sh need.sh git",
      "sh fetch.sh bin/lint",
      "make lint",
      "CI= sh ci.sh",
      ...Deno.env.get("CI") ? [] : ["sh ci.sh"],
    ],
    deny: [
      "sh need.sh no-such-tool",
      "sh fetch.sh bin/fmt",
      "rm -r bin; sh fetch.sh bin/lint",
      "make fmt",
      "make -B lint",
      "CI=1 sh ci.sh",
    ],
  }));

Deno.test("a script's branches are decided by its arguments, in each form of test", () =>
  assertIn({
    "or.sh": 'if [ "$1" = reset -o "$1" = wipe ]; then dropdb a; fi',
    "choice.sh": 'if [[ "$1" =~ ^(reset|wipe)$ ]]; then dropdb a; fi',
    "sum.sh": 'W=0; [ "$1" = wipe ] && W=1; if (( W )); then dropdb a; fi',
  }, {
    allow: ["sh or.sh test", "bash choice.sh test", "bash sum.sh test"],
    ask: ["sh or.sh wipe", "bash choice.sh wipe", "bash sum.sh wipe"],
  }));

Deno.test("a script that requires a variable is taken to get it", () =>
  assertIn({
    "if.sh": 'if [ -z "${URL:-}" ]; then echo "Set URL"; exit 1; fi; dropdb a',
    "or.sh": "[[ -n ${URL:-} ]] || exit 1; dropdb a",
    "switch.sh": '[ -n "${WIPE:-}" ] && dropdb a; [ "$1" = wipe ] || exit 1; dropdb a',
  }, { ask: ["sh if.sh", "bash or.sh"], allow: ["sh switch.sh"] }));

Deno.test("a script may clear a cache, and reset a clone of its own", () =>
  assertIn({
    "cache.sh": "rm -rf ~/.cache/shop",
    "vendor.sh": 'cd "$(mktemp -d)"; git clone x .; git reset --hard v1; git clean -fdx',
    "reset.sh": 'cd "$(dirname "$0")"; git reset --hard',
  }, { allow: ["sh cache.sh", "sh vendor.sh"], deny: ["sh reset.sh", "rm -rf ~/.cache/shop"] }));

Deno.test("statements are read from a file that the shell fills in", () =>
  assertIn({ "drop.sql": "DROP TABLE users;", "list.sql": "SELECT 1;" }, {
    ask: [
      'psql -c "$(cat drop.sql)"',
      'psql -c "$(< drop.sql)"',
      'q=$(cat drop.sql); mysql -e "$q"',
      "psql -f <(cat drop.sql)",
      "cat drop.sql | envsubst | psql",
      'docker exec db psql -c "$(cat drop.sql)"',
    ],
    allow: ['psql -c "$(cat list.sql)"', 'cat drop.sql | wc -l; psql -c "$(cat list.sql)"'],
  }));
