import * as z from "zod/mini";
import { checkGlobs } from "../../../lib/cli/doctor/globs.ts";
import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";

const FILES = `apps/web/src/generated/api.ts apps/web/src/main.tsx apps/api/db/migrations/1.sql
  apps/web/test/unit/a.ts apps/api/test/unit/b.py docs/guide/intro.md config/prod.yml Makefile
  dist/out.js logs/a.log apps/web/vendor/x.js .env.example`.split(/\s+/);
const UNHELPED = "no offer";

async function tryGlobs(kind: "files" | "guard", cases: Record<string, string>, git = true) {
  using repo = await Repo.empty({ git });
  for (const file of FILES) repo.write(file, "");
  repo.write(".gitignore", "dist/\n*.log\ncoverage/\n");
  repo.configure({ list: [{ paths: Object.keys(cases) }] });
  const project = { root: repo.root, kitRoot: repo.root, dataFolder: repo.path(".hooktalk") };
  const section = { name: "list", schema: () => z.object({}), globs: { "*.paths": kind } };
  const findings = await checkGlobs(project, [section]);
  const offers = Object.keys(cases).map((glob) => {
    const fix = findings.find(({ message }) => message.includes(`"${glob}"`))?.fix;
    return [glob, fix ? /"(.*)"/.exec(fix)?.[1] ?? UNHELPED : ""];
  });
  assert.deepEqual(Object.fromEntries(offers), cases);
}

Deno.test("a glob that matches no file gets the nearest that would", () =>
  tryGlobs("files", {
    "src/generated/**": "apps/web/src/generated/**",
    "test/unit/**": "**/test/unit/**",
    "apps/api/db/migration/**": "apps/api/db/migrations/**",
    "db/migartions/*.sql": "apps/api/db/migrations/*.sql",
    "docs/*.md": "docs/**/*.md",
    "*.yaml": "*.yml",
    ".py": "*.py",
    "*.ts, *.py": "{*.ts,*.py}",
    "makefile": "Makefile",
    "*.swift": UNHELPED,
    "*.{ts,go}": "",
    "!*.swift": "",
    "dist/**": "",
  }));

Deno.test("a guard on what is ignored, elsewhere or not meant to exist does not nag", () =>
  tryGlobs("guard", {
    "src/generated/**": "apps/web/src/generated/**",
    "apps/api/db/migration/**": "apps/api/db/migrations/**",
    "makefile": "Makefile",
    ...Object.fromEntries(
      `.env *.pem *.js package-lock.json secrets/** dist/** coverage/** *.log ~/.aws/** /etc/** ../other/**
      /vendor/** config/prod.yaml docs/*.md`.split(/\s+/).map((glob) => [glob, ""]),
    ),
  }));

Deno.test("globs are tried outside git too", () =>
  tryGlobs("files", { "src/generated/**": "apps/web/src/generated/**", "*.py": "" }, false));

Deno.test("doctor names the line of a dead glob, and spares the user's own file", async () => {
  using repo = await Repo.installed();
  repo.write(FILES[0], "");
  const config = {
    gate: { rules: [{ id: "generated", write: "src/generated/**" }] },
    checks: [{ id: "go", files: "*.go", run: "true" }],
    context: { scoped: [{ paths: ["db/**"], file: FILES[0] }] },
  };
  repo.configure(config);
  const mine = { checks: [{ id: "rust", files: "*.rs", run: "true" }] };
  repo.write(`${repo.home}/.config/hooktalk/config.jsonc`, JSON.stringify(mine));
  const { code, stdout } = await repo.cli("doctor");
  includes(
    stdout,
    '.claude/hooktalk.jsonc:6: gate.rules[0].write: The glob "src/generated/**" matches no file.\n' +
      '  Fix: Did you mean "apps/web/src/generated/**"?',
  );
  assert.deepEqual([code, stdout.match(/(?<=The glob ")[^"]+/g)], [0, [
    "src/generated/**",
    "*.go",
    "db/**",
  ]]);
});
