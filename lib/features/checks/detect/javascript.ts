import { recordOf, stringOf } from "../../../base/text/json.ts";
import type { Folder, Proposal } from "./folder.ts";

const PACKAGE = /^package\.json$/;
const CODE = "js,jsx,mjs,cjs,ts,tsx,mts,cts";
const TYPED = ["*.{ts,tsx,mts,cts,vue,svelte}", "tsconfig*.json"];
const LOCKFILES: [RegExp, string][] = [
  [/^pnpm-(lock|workspace)\.yaml$/, "pnpm"],
  [/^yarn\.lock$/, "yarn"],
  [/^bun\.lockb?$/, "bun"],
  [/^package-lock\.json$/, "npm"],
];
// Such a script does nothing that the tool would not do on the changed files alone.
const PLAIN_LINT = /^(eslint|biome (check|lint))( (--(cache|ext|fix|write)|[^\s&|;-]\S*))*$/;
const NEVER_ENDS = /--watch(All)?(?![=\w])|\s-w\b|no test specified/;

/** The checks of a package.json and the tools beside it. */
export function nodeChecks(folder: Folder): Proposal[] {
  if (!folder.has(PACKAGE)) return [];
  const manifest = folder.json(PACKAGE);
  const needs = (name: string) =>
    name in { ...recordOf(manifest.dependencies), ...recordOf(manifest.devDependencies) };
  const scripts = recordOf(manifest.scripts);
  const script = (...names: string[]) => {
    const name = names.find((name) =>
      stringOf(scripts[name]) && !NEVER_ENDS.test(`${scripts[name]}`)
    );
    return name && `${managerOf(folder)} run ${name}`;
  };
  // Yarn's Plug'n'Play makes no node_modules/.bin.
  const tool = folder.lineage.some((above) => above.has(/^\.pnp\.c?js$/)) ? "yarn " : "";
  const hasPrettier = needs("prettier") || "prettier" in manifest ||
    folder.has(/^(\.prettierrc|prettier\.config\.)/);
  const hasBiome = folder.has(/^biome\.jsonc?$/) || needs("@biomejs/biome");
  const hasEslint = folder.has(/^(\.eslintrc|eslint\.config\.)/) || "eslintConfig" in manifest ||
    (needs("eslint") && !folder.parent);
  const isPlain = (hasEslint || hasBiome) && PLAIN_LINT.test(`${scripts.lint}`);
  const lint = !isPlain && script("lint");
  const format = !hasPrettier && !hasBiome && script("format", "fmt");
  const types = script("typecheck", "type-check", "check-types", "check:types", "types", "tsc");
  const test = script("test");
  const tsconfig = folder.json(/^tsconfig\.json$/);
  const hasTsc = folder.has(/^tsconfig\.json$/) && !folder.has(/^deno\.jsonc?$/);
  const code = [`*.{${CODE},vue,svelte}`];
  const proposals: (Proposal | false | "" | undefined)[] = [
    hasBiome && {
      id: "biome",
      stage: "fix",
      files: [`*.{${CODE},json,jsonc,css}`],
      run: `${tool}biome check --write --no-errors-on-unmatched {files}`,
    },
    hasPrettier && {
      id: "prettier",
      stage: "format",
      files: [`*.{${CODE},vue,json,css,scss,less,html,md,yaml,yml}`, "!*-lock.{json,yaml}"],
      run: `${tool}prettier --write --ignore-unknown {files}`,
    },
    format && { id: "format", stage: "format", files: code, run: format },
    lint && { id: "lint", stage: "lint", files: code, run: lint },
    hasEslint && !lint && {
      id: "eslint",
      stage: "lint",
      files: [`*.{${CODE}}`],
      run: `${tool}eslint {files}`,
      isLocal: true,
    },
    types && { id: "typecheck", stage: "types", files: TYPED, run: types },
    // A tsconfig.json that only refers to others checks nothing without --build.
    hasTsc && !types && !folder.lineage.slice(1).some(checksTypes) && {
      id: "tsc",
      stage: "types",
      files: TYPED,
      run: `${tool}tsc ${"references" in tsconfig ? "--build" : "--noEmit"}`,
      isLocal: true,
    },
    test && { id: "test", stage: "tests", on: "push", run: test },
  ];
  return proposals.filter((proposal) => typeof proposal === "object");
}

/** The checks of a Deno project. */
export function denoChecks(folder: Folder): Proposal[] {
  const config = /^deno\.jsonc?$/;
  if (!folder.has(config)) return [];
  const files = [`*.{${CODE}}`];
  const hasTask = "test" in recordOf(folder.json(config).tasks);
  const proposals: Proposal[] = [
    {
      id: "deno-fmt",
      stage: "format",
      files: [`*.{${CODE},json,jsonc,md}`],
      run: "deno fmt --permit-no-files {files}",
    },
    { id: "deno-lint", stage: "lint", files, run: "deno lint --permit-no-files {files}" },
    { id: "deno-check", stage: "types", files: ["*.{ts,tsx,mts}"], run: "deno check {files}" },
    {
      id: "deno-test",
      stage: "tests",
      on: "push",
      run: hasTask ? "deno task test" : "deno test --permit-no-files",
    },
  ];
  // Two formatters would undo each other's work.
  const hasOther = nodeChecks(folder).some(({ stage }) => stage === "format" || stage === "fix");
  return hasOther ? proposals.slice(1) : proposals;
}

/** The commands of a lint-staged set-up, which would itself see only what is staged. */
export function lintStagedChecks(folder: Folder): Proposal[] {
  const table = {
    ...recordOf(folder.json(PACKAGE)["lint-staged"]),
    ...folder.json(/^\.lintstagedrc(\.json)?$/),
  };
  const steps = Object.entries(table).flatMap(([glob, commands]) =>
    [commands].flat(2).flatMap((command) => stringOf(command) ?? [])
      .filter((command) => command !== "git add")
      .map((command): Proposal => ({
        id: /[a-z][\w-]*/i.exec(command.replace(/^(npx|pnpm|yarn|npm)( run| exec)? /, ""))?.[0] ??
          "lint-staged",
        stage: "fix",
        files: [
          glob.replace(/[@+]?\(([^()]*)\)/g, (_, names) => `{${names.replaceAll("|", ",")}}`),
        ],
        run: `${command} {files}`,
        isLocal: true,
      }))
  );
  if (steps.length > 0 || !folder.has(/^(\.lintstagedrc|lint-staged\.config\.)/)) return steps;
  return [{ id: "lint-staged", stage: "fix", on: "commit", run: "lint-staged" }];
}

function checksTypes(folder: Folder): boolean {
  return nodeChecks(folder).some(({ id, run }) => id === "typecheck" || run.endsWith("--build"));
}

function managerOf({ lineage }: Folder): string {
  const named = lineage.map((folder) =>
    /^(npm|pnpm|yarn|bun)@/.exec(`${folder.json(PACKAGE).packageManager}`)?.[1] ??
      LOCKFILES.find(([name]) => folder.has(name))?.[1]
  );
  return named.find(Boolean) ?? "npm";
}
