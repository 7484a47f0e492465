import { assert, includes } from "../support/assert.ts";
import { CHECKOUT } from "../support/checkout.ts";
import { Repo } from "../support/repo.ts";
import { Session } from "../support/session.ts";

Deno.test("the installed gate looks inside what a line starts, and names the chain", async () => {
  using repo = await Repo.installed({ name: "home/project" });
  repo.write("package.json", JSON.stringify({ scripts: { db: "make db" } }));
  repo.write("Makefile", "db:\n\t./db.sh reset\ncheck:\n\t./db.sh check");
  repo.write("db.sh", 'case $1 in reset) git reset --hard;; check) rm -rf "$OUT";; esac');
  const session = new Session(repo);
  const { verdict, reason } = await session.bash("npm run db");
  assert.equal(verdict, "deny");
  for (const link of ["npm run db", "make db", "db.sh"]) includes(reason, link);
  const cases = {
    "make check": undefined,
    "ssh web1 'sudo rm -rf /var/cache/app'": undefined,
    "ssh web1 'rm -rf ~'": "deny",
    [`python3 -c "print(open('.env').read())"`]: "deny",
    'powershell -Command "Remove-Item -Recurse -Force ../other"': "deny",
  };
  for (const [line, expected] of Object.entries(cases)) {
    assert.equal((await session.bash(line)).verdict, expected, line);
  }
});

Deno.test("a line loads only the readers that it needs, and a file tool none", async () => {
  using repo = await Repo.empty({ git: false });
  const shell = `file://${CHECKOUT}/lib/shell`;
  const lazy = "line interpreter/syntax interpreter/decided programs/remote inline/launches " +
    "windows/launches scripts/make scripts/just scripts/workspaces";
  // Each lazy module is replaced by one that announces itself and passes the real one on.
  const imports = Object.fromEntries(
    lazy.split(" ").map((name, at) => {
      const real = `${shell}/${name}.ts`;
      repo.write(`${at}.ts`, `console.log("${name}"); export * from "${real}?real";`);
      return [real, `./${at}.ts`];
    }),
  );
  repo.write("map.json", JSON.stringify({ imports: { ...imports, unbash: "./empty.ts" } }));
  repo.write("empty.ts", "export const parse = 0, forEachChild = 0;");
  repo.write("web/package.json", JSON.stringify({ scripts: { test: "vitest" } }));
  repo.write(
    "main.ts",
    `import { effectsOf } from "${shell}/effects.ts";
    const cwd = Deno.cwd();
    for (const command of [undefined, ...Deno.args]) {
      const { runs } = await effectsOf({ kind: "read", command, cwd, paths: [cwd] }, { root: cwd, temps: [] });
      console.log(runs.length);
    }`,
  );
  const ordinary = "cd web && npm test -- --run 2>&1 | tail -20 && git status --short";
  const flags = ["run", "-A", "--import-map=map.json", "main.ts"];
  const { stdout, stderr } = await repo.deno([...flags, ordinary, "python3 a.py", "make"]);
  assert.equal(stdout.replaceAll("\n", " "), "0 line 5 1 scripts/make 1 ", stderr);
});
