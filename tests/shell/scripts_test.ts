import { assert } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { assertRows, described, effects } from "./support.ts";

async function project(files: Record<string, string | object>) {
  const repo = await Repo.empty({ git: false });
  for (const [name, content] of Object.entries(files)) {
    repo.write(name, typeof content === "string" ? content : JSON.stringify(content));
  }
  return Object.assign(repo, { folders: { root: repo.root, home: repo.home, temps: ["/tmp"] } });
}

Deno.test("a package's scripts and Deno's tasks are followed, with the chain", async () => {
  using repo = await project({
    "package.json": {
      workspaces: ["apps/*"],
      scripts: {
        prereset: "before",
        reset: "npm run db:drop --",
        postreset: "after",
        "db:drop": "dropdb",
        test: "vitest",
        all: "run-s 'db:*'",
        both: "concurrently npm:test",
        postinstall: "patch-package",
        add: "mine",
      },
    },
    "apps/web/package.json": { name: "@shop/web", scripts: { wipe: "./wipe.sh" } },
    "apps/web/wipe.sh": 'cd "$(dirname "$0")/.."; wipe',
    "deno.jsonc":
      '{ // c\n"tasks": { "a": { "command": "one", "dependencies": ["b"] }, "b": "two" }}',
  });
  await assertRows([
    [
      "npm run reset -- shop",
      "[npm run prereset] before",
      "[npm run reset > npm run db:drop] dropdb shop",
      "[npm run postreset] after",
    ],
    ["npm run reset --ignore-scripts", "!before"],
    ["cd apps && npm t -- --run", "[npm run test] vitest --run"],
    ["yarn db:drop -f", "[yarn run db:drop] dropdb -f"],
    ["pnpm test --help", "[pnpm run test] vitest --help"],
    ["bun run test", "[bun run test] vitest"],
    ["bun test; pnpm add x; npm i x; npm run; npm run none", "!["],
    ["npm ci", "[npm run postinstall] patch-package"],
    ["node --run test", "[node --run test] vitest"],
    ["npm run all", "[npm run all > npm run db:drop] dropdb"],
    ["npm run both", "[npm run both > npm run test] vitest"],
    ["npm --prefix apps/web run wipe", "[npm run wipe > apps/web/wipe.sh] apps$ wipe"],
    ["npm run wipe -w apps/web", "[npm run wipe] apps/web$ wipe.sh"],
    ["pnpm --filter web wipe", "[pnpm run wipe] apps/web$ wipe.sh"],
    ["yarn workspace @shop/web wipe", "[yarn run wipe] apps/web$ wipe.sh"],
    ["turbo run wipe", "[turbo run wipe] apps/web$ wipe.sh"],
    ["pnpm --filter api run wipe", "!wipe.sh"],
    ["deno task a x", "[deno task a] one x", "[deno task a > deno task b] two"],
    ["deno task test", "[deno task test] vitest"],
    ["ssh a 'npm test; make; apps/web/wipe.sh'", "!["],
  ], repo.folders);
});

const DEV_SCRIPT = `#!/usr/bin/env bash
set -euo pipefail
source "$(dirname "\${BASH_SOURCE[0]}")/lib.sh"
CLEAN=false
while [[ $# -gt 0 ]]; do
  case "$1" in
    --clean) CLEAN=true; shift ;;
    -*) exit 2 ;;
    *) break ;;
  esac
done
[ -z "\${1:-}" ] && { hit usage; exit 1; }
if $CLEAN; then hit clean; fi
case $1 in
  reset | wipe) reset "\${2:-dev}" ;;
  t*) for n in 1 2 3; do [ $n = 2 ] && continue; hit test $n; done ;;
  opts) shift; while getopts ab o; do [ $o != b ] || hit b; done ;;
  *) if [ "$#" -eq 2 ] && [ "$2" == x ]; then hit x; elif test -n "$1"; then hit other; else hit no; fi
esac
if [ "\${RELEASE:-}" = 1 ]; then hit release; fi
`;

Deno.test("in a script, the analysis lists exactly what bash runs for those arguments", async () => {
  using repo = await project({
    "bin/dev.sh": DEV_SCRIPT,
    "bin/lib.sh":
      'unused() { hit unused; }\nreset() { [[ $1 == prod* ]] && return; hit drop "$1"; }',
  });
  repo.addProgram("hit", `echo "$*" >>"${repo.base}/ran"`);
  const calls = ",--clean,--clean test,reset,wipe prod,-x,opts -a,opts -ab,a x,a y".split(",");
  const seen = new Set();
  for (
    const line of [...calls.map((args) => `bash bin/dev.sh ${args}`), "RELEASE=1 bash bin/dev.sh a"]
  ) {
    repo.write("../ran", "");
    await repo.run(["bash", "-c", line]);
    const { runs } = await effects(line, repo.folders);
    const listed = runs.filter(({ name }) => name === "hit").map(({ args }) => args.join(" "));
    assert.deepEqual(listed, repo.ran().filter(Boolean), line);
    listed.forEach((hit) => seen.add(hit));
  }
  assert.equal(seen.size, 9);
});

Deno.test("a script is found however it is started, and files of secrets are left unread", async () => {
  using repo = await project({
    "a.sh": "dropdb $1\r\n",
    "tool": "#!/usr/bin/env python3\ndropdb",
    "ask.sh": 'read -r a; if [ "$a" = y ]; then dropdb; fi',
    "use.sh": ". ./.env; psql $URL",
    "kit/cli.mjs": "#!/bin/sh\ndropdb",
    ".env": "URL=hidden",
    "vars.sh": "URL=hidden",
  });
  await assertRows([
    ...["./a.sh x", "sh -e a.sh x", ". a.sh x", "bash -s x < a.sh", "cat a.sh | sh -s x"]
      .map((line) => [line, "[a.sh] dropdb x"]),
    ["ssh web sh -s x < a.sh", "[a.sh] ssh web: dropdb x"],
    ["./ask.sh", "[ask.sh] dropdb"],
    ["echo n | ./ask.sh; ./tool; kit/cli.mjs; bash -n a.sh; cat a.sh", "!dropdb"],
    ["./use.sh; . vars.sh; psql $URL", "!hidden"],
  ], repo.folders);
});

Deno.test("make's and just's recipes are followed", async () => {
  using repo = await project({
    Makefile: `include vars.mk
.PHONY: all
all: build
build: ; @cc -o $@ $(FLAGS) $$MODE
ifeq ($(ENV),prod)
DB = live
else
DB ?= dev
endif
reset: stop # comment
\t-@dropdb $(DB) \\
\t  $$HOME
\tcd a
\t$(MAKE) -C sub wipe
stop:
\t$(RM) -r $(OUT)/x $(shell echo (a)) $(NONE)
define HELP
all: reset
endef
`,
    "vars.mk": "export MODE = m\nOUT := dist\nFLAGS = -a\nFLAGS += -b",
    "sub/Makefile": "wipe:\n\twipe",
    justfile: `export db := "shop" + "_dev" # comment
alias r := reset
default:
  @list $db

[group('db')]
reset name=db: (stop "now")
  -dropdb {{ name }}

stop when:
  #!/usr/bin/env bash
  cd web
  halt {{when}}

py:
  #!/usr/bin/env python3
  dropdb
`,
  });
  await assertRows([
    ["make -j 4", "[make all > make build] cc -o build -a -b m", "!dropdb"],
    [
      "make reset",
      "[make reset] dropdb dev ~",
      "[make reset > make stop] rm -f -r dist/x <unknown> <unknown>",
      "[make reset > make wipe] sub$ wipe",
    ],
    ["make reset ENV=prod", "[make reset] dropdb live ~"],
    ["DB=x make reset", "[make reset] dropdb x ~"],
    ["make -n reset; make none; just --list; just -n reset; just py", "!["],
    ["just", "[just default] list shop_dev", "!dropdb"],
    ["just reset", "[just reset] dropdb shop_dev", "[just reset > just stop] web$ halt now"],
    ["cd sub; just r x default", "[just r] dropdb x", "[just default] list shop_dev"],
    ["just db=y reset", "[just reset] dropdb y"],
  ], repo.folders);
});

Deno.test("loops end, and what is broken or past a limit is no problem for the line", async () => {
  const chain = Array.from({ length: 10 }, (_, n) => [`s${n}.sh`, `level ${n}; ./s${n + 1}.sh`]);
  const doubling = Array.from({ length: 40 }, (_, n) => `V${n + 1} = $(V${n})$(V${n})\n`).join("");
  using repo = await project({
    ...Object.fromEntries(chain),
    "package.json": { scripts: { a: "npm run b; one", b: "npm run a", odd: 5 } },
    "bad/package.json": "{",
    "grow.sh": './grow.sh "$@" a; ./grow.sh "$@" b; ./grow.sh "$@" c; ./grow.sh "$@" d',
    "broken.sh": "if (( ; then '",
    "large.sh": `${"#".repeat(128 * 1024)}\nlarge`,
    "busy.sh": "for a in {a..z}{a..z}; do for b in {a..z}{a..z}; do x; done; done",
    Makefile: `V0 = x\n${doubling}a: b\n\techo $(V40)\nb: a\ninclude Makefile`,
    justfile: "a: b\nb: a\nimport 'justfile'",
  });
  await repo.run(["mkfifo", "pipe.sh"]);
  const lines = "npm run a,npm run odd,npm -C bad test,./grow.sh,./broken.sh,./busy.sh,make,just";
  await assertRows([
    ...`${lines},sh pipe.sh,sh /dev/zero,sh bad`.split(",")
      .map((line) => [`${line}; ./s9.sh; last`, "last", "[s9.sh] level 9"]),
    ["./large.sh", "![large.sh]"],
  ], repo.folders);
  const levels = (await described("./s0.sh", repo.folders)).filter((run) => / level /.test(run));
  assert.equal(levels.length, 8);
});
