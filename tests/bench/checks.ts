// Times checks in a large repo, against the last release: deno task bench:checks [files]

import { cpSync } from "node:fs";
import { columns } from "../../lib/base/system/terminal.ts";
import { Agent } from "../features/checks/support.ts";
import { assert, includes } from "../support/assert.ts";
import { cachedFolder } from "../support/cache.ts";
import { releasedKit } from "../support/release.ts";
import { Repo } from "../support/repo.ts";
import { median, shuffled } from "./measure.ts";

const SIZE = Number(Deno.args[0] ?? 10_000);
const RELEASE = "c94eb3c";
const [WARM_UP, ROUNDS] = [2, 40];
// Two runs of one build differ by about this much.
const NOISE = 1.1;
const CHECK = { id: "lint", on: ["stop", "commit"], files: "*.ts", run: "! grep -Hn BAD {files}" };

const nameOf = (n: number) => `src/${n % 20}/${Math.floor(n / 20) % 50}/file-${n}.ts`;

async function released() {
  const source = await releasedKit(RELEASE);
  const kit = await cachedFolder("installed", RELEASE, async (folder) => {
    using repo = await Repo.empty();
    assert.equal((await repo.deno(["run", "-A", `${source}/install.ts`])).code, 0);
    cpSync(repo.path(".claude"), `${folder}/.claude`, { recursive: true });
  });
  const repo = await Repo.empty();
  cpSync(kit, repo.root, { recursive: true });
  return repo;
}

async function filled(repo: Repo) {
  for (let n = 0; n < SIZE; n++) {
    repo.write(nameOf(n), `export const value = ${n};\n`.repeat(10));
    repo.age(nameOf(n), 3_600_000);
  }
  repo.write("old.ts", "BAD\n");
  await repo.git("config", "gc.auto", "0");
  await repo.commit();
  await repo.git("gc", "-q");
  return repo;
}

async function timed<T>(action: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await action();
  return [performance.now() - start, result];
}

// A session of its own each time, so that nothing is remembered.
async function stopAfter(repo: Repo, name: string, text: string) {
  const agent = new Agent(repo);
  await agent.prompt();
  await agent.generate({ [name]: text });
  return timed(() => agent.finish());
}

let edits = 0;

// With no check, the same hooks in the same repo tell a check's cost from that of other features.
async function passing(repo: Repo, checks: object[]) {
  repo.configure({ checks });
  await repo.commit();
  const round = edits++;
  const [stop, { back }] = await stopAfter(repo, nameOf(round), `// ${round}\n`);
  assert.equal(back, undefined);
  repo.write(nameOf(round), `// ${round}, again\n`);
  const agent = new Agent(repo);
  await agent.prompt();
  await agent.generate({});
  const [commit, { verdict }] = await timed(() => agent.bash("git add -A && git commit -m x"));
  assert.equal(verdict, undefined);
  return { stop, commit };
}

using now = await filled(await Repo.installed());
using then = await filled(await released());
const variants = [now, then].flatMap((repo) => [[repo, [CHECK]], [repo, []]]);
const rounds = [];
for (let round = 0; round < WARM_UP + ROUNDS; round++) {
  const times = new Map();
  for (const variant of shuffled(variants)) times.set(variant, await passing(...variant));
  const [ours, oursBare, theirs, theirsBare] = variants.map((variant) => times.get(variant));
  if (round >= WARM_UP) rounds.push({ ours, theirs, bare: { ours: oursBare, theirs: theirsBare } });
}
for (const repo of [now, then]) {
  const outcomes = (await repo.log("check")).map(({ outcome }) => outcome);
  assert.deepEqual(outcomes, Array(2 * (WARM_UP + ROUNDS)).fill("passed"));
}
now.configure({ checks: [CHECK] });
await now.commit();
const dating = [];
for (let round = 0; round < 3; round++) {
  const [time, { back }] = await stopAfter(now, "old.ts", `// ${round}\nBAD\n`);
  includes(back, "already failing");
  dating.push(time);
}

const rows = [["Case", "Measured", "Against", "Target"]];
function report(name: string, times: number[], against: number[], value: number, limit: number) {
  if (value > limit) Deno.exitCode = 1;
  const target = `${value.toFixed(2)}, at most ${limit}: ${value > limit ? "MISSED" : "met"}`;
  rows.push([name, ...[times, against].map((all) => `${median(all).toFixed(0)} ms`), target]);
}
for (const on of ["stop", "commit"] as const) {
  const [ours, theirs] = [rounds.map((r) => r.ours[on]), rounds.map((r) => r.theirs[on])];
  const added = (who) => rounds.map((round) => round[who][on] - round.bare[who][on]);
  // The release's hook, with this check's cost in place of its own.
  const ratio = 1 + (median(added("ours")) - median(added("theirs"))) / median(theirs);
  report(
    `What a pass at ${on} adds, to the release's`,
    added("ours"),
    added("theirs"),
    ratio,
    NOISE,
  );
  report("  The whole hook", ours, theirs, median(ours) / median(theirs), Infinity);
}
const stops = rounds.map(({ ours }) => ours.stop);
report(
  "Telling old from new, in seconds",
  dating,
  stops,
  (median(dating) - median(stops)) / 1000,
  1,
);
console.log(`${SIZE} files\n${columns(rows).join("\n").replaceAll(", at most Infinity: met", "")}`);
