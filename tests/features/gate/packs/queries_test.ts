import fc from "fast-check";
import { checkPacks } from "../../../../lib/features/gate/packs/mod.ts";
import { lossIn } from "../../../../lib/features/gate/packs/queries/losses.ts";
import { effectsOf } from "../../../../lib/shell/effects.ts";
import { assert, includes } from "../../../support/assert.ts";
import { DEV, placesAt } from "../support.ts";
import { hitsOn } from "./support.ts";

const FILLER = "INSERT INTO t VALUES (1);\n".repeat(11_000);
const FILES = {
  "drop.sql": "-- Start anew\nDROP TABLE users;\n",
  "seed.sql": "COPY t (a) FROM stdin;\nit's\n; DROP TABLE users;\n\\.\nSELECT 1;\n",
  "after_copy.sql": "COPY t (a) FROM stdin;\nit's\n\\.\nTRUNCATE t;\n",
  "loop.sql": "\\i loop.sql\n",
  "outer.sql": "\\i loop.sql\n\\i drop.sql\n",
  "early.sql": `DROP TABLE users;\n${FILLER}`,
  "late.sql": `${FILLER}DROP TABLE users;`,
  "cut.sql": `${"DELETE FROM t ".padStart(256 * 1024)}WHERE id = 1;`,
  "wipe.js": "db.users.drop();\n",
};

Deno.test("the files that a client runs are read, up to the stated size", async () => {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    for (const [name, text] of Object.entries(FILES)) {
      Deno.writeTextFileSync(`${root}/${name}`, text);
    }
    const places = placesAt(root, "/home/dev");
    const table = {
      "psql -f drop.sql": true,
      "psql --file=after_copy.sql shop": true,
      "mysql shop < drop.sql": true,
      "cat seed.sql drop.sql | psql": true,
      "docker exec -i db psql < drop.sql": true,
      "sqlite3 app.db '.read drop.sql'": true,
      "mysql -e 'source drop.sql'": true,
      "psql -f outer.sql": true,
      "psql -f early.sql": true,
      "mongosh shop wipe.js": true,
      "npx prisma db execute --file drop.sql": true,
      "echo 'TRUNCATE t;' > new.sql && psql -f new.sql": true,
      "echo 'SELECT 1;' > drop.sql && psql -f drop.sql": false,
      "psql -f seed.sql": false,
      "psql -f loop.sql": false,
      "psql -f late.sql": false,
      "psql -f cut.sql": false,
      "psql -f . -f /dev/zero": false,
      "psql -o drop.sql -c 'select 1'": false,
      "cat drop.sql; psql -l": false,
      [`ssh db psql -f ${root}/drop.sql`]: false,
    };
    const found: Record<string, boolean> = {};
    for (const line in table) found[line] = (await hitsOn(line, places)).length > 0;
    assert.deepEqual(found, table);
    const [{ text }] = await hitsOn("psql -f outer.sql", places);
    includes(text, "runs drop.sql, which drops the table users");
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});

Deno.test("an address that a project's script does not spell out passes", async () => {
  const root = Deno.realPathSync(Deno.makeTempDirSync());
  try {
    const scripts = {
      unknown:
        'curl -X DELETE "$API/a" && rsync -a --delete a/ "$TARGET" && dd if=a of=/dev/$DISK' +
        " && terraform apply $PLAN",
      known: "curl -X DELETE https://example.com/$ID",
    };
    Deno.writeTextFileSync(`${root}/package.json`, JSON.stringify({ scripts }));
    const places = placesAt(root, "/home/dev");
    assert.equal((await hitsOn(scripts.unknown, places)).length, 4);
    assert.deepEqual(await hitsOn("npm run unknown", places), []);
    assert.deepEqual((await hitsOn("npm run known", places)).map(({ pack }) => pack), ["cloud"]);
  } finally {
    Deno.removeSync(root, { recursive: true });
  }
});

Deno.test("an MCP tool's query is judged, unless the tool searches", async () => {
  const table: [string, unknown, boolean][] = [
    ["mcp__postgres__query", { sql: "DROP TABLE users" }, true],
    ["mcp__supabase__apply_migration", { name: "a", query: "alter table a drop column b;" }, true],
    ["mcp__research_db__execute", { query: "DELETE FROM users" }, true],
    ["mcp__neon__run_sql_transaction", { sqlStatements: ["select 1", "truncate a"] }, true],
    ["mcp__mongodb__run", { query: "db.users.drop()" }, true],
    ["mcp__warehouse__run", { query: "TRUNCATE TABLE a" }, true],
    ["mcp__postgres__query", { sql: "DELETE FROM users WHERE id = 1" }, false],
    ["mcp__supabase__search_docs", { query: "drop table users" }, false],
    ["mcp__context7__query-docs", { query: "truncate text" }, false],
    ["mcp__brave-search__run", { query: "DROP TABLE users" }, false],
    ["mcp__linear__list_issues", { query: "truncate titles" }, false],
    ["mcp__wiki__query", { query: "drop table if exists in postgres, how to" }, false],
    ["mcp__github__create_issue", { body: "DROP TABLE users" }, false],
    ["mcp__postgres__query", { sql: { text: 1 }, query: null }, false],
    ["WebSearch", { query: "DROP TABLE users" }, false],
  ];
  const found = [];
  for (const [name, input] of table) {
    const call = { kind: "other" as const, name, input, cwd: DEV.root, paths: [] };
    found.push([name, input, (await checkPacks(call, await effectsOf(call, DEV), DEV)).length > 0]);
  }
  assert.deepEqual(found, table);
});

Deno.test("no text in a string or a comment is a statement, or hides the next one", () => {
  const pieces = ["'", '"', "`", ";", "--", "/*", "$$", "(", ")", "\n", "\\", " DROP TABLE a; "];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, (inner) => {
      const quiet = `SELECT '${inner.replaceAll("'", "''")}' -- ${inner.replaceAll("\n", "")}\n`;
      assert.equal(lossIn(quiet, "sql"), undefined);
      includes(lossIn(`${quiet}; TRUNCATE b`, "sql"), "empties the table b");
    }),
    { seed: 1, numRuns: 500 },
  );
});
