// Whether one run of a test tool takes in all that another ran.

import { isWithin, resolvePath } from "../../base/system/paths.ts";
import { isAmong } from "../../shell/programs/run.ts";

const LAUNCHERS =
  /^(?:(?:npx|bunx|time|timeout \w+|(?:uv|poetry|pdm|pipenv) run|(?:bundle|pnpm) exec|python[\d.]* -m|(?:pnpm|yarn)(?= (?:vitest|jest|mocha|playwright)))\s)*(?:\S*\/)?/;
const TOOLS =
  /^(?:pytest|unittest|jest|vitest(?: run)?|mocha|rspec|phpunit|ctest|node --test|cargo nextest run|(?:npm|pnpm|yarn|bun)(?: run)? test(?::\S+)?|(?:go|cargo|deno(?: task)?|dotnet|mix|swift|rails|playwright|mvnw?|gradlew?|python[\d.]* manage\.py) test)(?= |$)/;

// Options by what they do to the tests that run. A name that ends in "=" takes a value.
const OPTIONS = {
  // Picks some of them.
  narrows: "-k= -m= -t= -g= -e= -run= --grep= --filter= --test= --tests= --testNamePattern= " +
    "--test-name-pattern= --testPathPattern= --example= -Dtest= --lf --last-failed --lib --exact " +
    "--deselect= --ignore= -short",
  // Adds to them, or to what they check.
  widens: "--workspace --all --all-targets --all-features --include-ignored -race",
  // Changes only how they are run and reported.
  neutral: "-- -v -vv -vvv -q -x -s -xvs -xv -sv -vs -xq -ra --verbose --quiet --silent --bail " +
    "--run --ci --runInBand --nocapture --no-header --no-color --no-fail-fast --coverage -cover " +
    "--parallel --tb= --maxfail= --reporter= -n= -count= -timeout= --timeout=",
};

/** A run of a test tool. */
export interface TestRun {
  tool: string;
  targets: string[];
  options: { text: string; kind?: string }[];
}

/** Whether two runs are of one tool, and the first runs at least the tests of the second. */
export function isWiderRun(wide: TestRun, narrow: TestRun): boolean {
  if (wide.tool !== narrow.tool) return false;
  // An option that is not known may do anything, so both must have it.
  const differsOnlyBy = (one: TestRun, other: TestRun, harmless: string) =>
    one.options.every(({ text, kind }) =>
      kind === "neutral" || kind === harmless || other.options.some((same) => same.text === text)
    );
  const isTakenIn = (target: string) => wide.targets.some((outer) => holds(outer, target));
  return differsOnlyBy(wide, narrow, "widens") && differsOnlyBy(narrow, wide, "narrows") &&
    (wide.targets.length === 0 ||
      (narrow.targets.length > 0 ? narrow.targets : ["."]).every(isTakenIn));
}

function holds(outer: string, inner: string): boolean {
  if (outer === inner) return true;
  const [folder, path] = [outer, inner].map((target) => resolvePath("/run", target));
  if (outer.endsWith("...")) return isWithin(resolvePath(folder, ".."), path);
  // A file holds its tests: "a.py::test_x", "a_spec.rb:12", "tests.test_a.Case".
  return isWithin(folder, path) || path.startsWith(`${folder}:`) || path.startsWith(`${folder}.`);
}

/** A command as a run of a test tool. Undefined if it is none. */
export function testRunOf(words: string[]): TestRun | undefined {
  const start = words.findIndex((word) => !/^\w+=/.test(word));
  const line = words.slice(start).map((word) => word.replace(/\s/g, "_")).join(" ")
    .replace(LAUNCHERS, "");
  const name = TOOLS.exec(line)?.[0];
  if (!name) return undefined;
  const run: TestRun = {
    tool: name.replace(" run", ""),
    targets: [],
    options: words.slice(0, start)
      .map((text) => ({
        text,
        kind: /^(?:CI|\w*COLOR|RUST_\w+)=/.test(text) ? "neutral" : undefined,
      })),
  };
  const rest = line.slice(name.length).split(" ").filter(Boolean);
  for (let at = 0; at < rest.length; at++) {
    const word = rest[at];
    if (!word.startsWith("-")) {
      run.targets.push(word);
      continue;
    }
    const [option] = word.split("=");
    const valued = kindOf(`${option}=`);
    const text = valued && word === option ? `${option}=${rest[++at]}` : word;
    run.options.push({ text, kind: valued ?? kindOf(option) });
    // The value of an option that is not known would pass for a target.
    if (!valued && !kindOf(option) && word === option && /^[^-]/.test(rest[at + 1] ?? "")) {
      const isPath = /[/:]|\.(?!json|ini|toml|config)/.test(rest[at + 1]);
      if (!isPath) run.options.push({ text: rest[++at] });
    }
  }
  // Go's tool is alone in running only the folder that it is in.
  if (run.tool === "go test") {
    run.targets = (run.targets.length > 0 ? run.targets : ["."])
      .map((target) => target.endsWith("...") ? target : `${target}/(package)`);
  }
  return run;
}

function kindOf(option: string): string | undefined {
  return Object.entries(OPTIONS).find(([, names]) => isAmong(names, option))?.[0];
}
