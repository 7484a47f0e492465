// Times the installed entries on the paths that run all the time: deno task bench [rounds]

import { cpus } from "node:os";
import { columns } from "../../lib/base/system/terminal.ts";
import { cachedFolder } from "../support/cache.ts";
import { mustRun } from "../support/process.ts";
import { type Case, median, peakMemoryMb, timeInterleaved } from "./measure.ts";
import { benchRepo, casesOf } from "./workload.ts";

const ROUNDS = Number(Deno.args[0] ?? 100);
const PEER = "cc-safety-net@2.4.5";
const LARGE_ALLOWANCE = 1.2;
const PEER_TARGET = 2.5;

const peerFolder = await cachedFolder(
  "peer",
  PEER,
  (folder) => mustRun(["npm", "install", "--prefix", folder, "--ignore-scripts", PEER]),
);
const node = (await mustRun(["node", "-p", "process.execPath"])).trim();

using small = await benchRepo({ sessions: 0, rules: 0 });
using large = await benchRepo({ sessions: 1000, rules: 200 });
// Deno starts more slowly as its cache grows, so all cases share one.
small.env.DENO_DIR = large.env.DENO_DIR = `${small.base}/deno-cache`;
const [smallCases, largeCases] = [await casesOf(small), await casesOf(large)];
small.write("../empty.mjs", "");
const gate = smallCases[0];
const empty: Case = { ...gate, command: "deno run --no-config ../empty.mjs", expected: "" };
const peerScript = `${peerFolder}/node_modules/.bin/cc-safety-net`;
const peer: Case = {
  ...gate,
  command: `"${node}" "${peerScript}" hook --coding-cli`,
  expected: "",
};

const times = await timeInterleaved([empty, peer, ...smallCases, ...largeCases], ROUNDS);
const timeOf = (subject: Case) => median(times.get(subject)!);
// Each round has its own baseline, so a machine that speeds up or slows down cancels out.
const ratio = (subject: Case, to = empty) =>
  median(times.get(subject)!.map((time, round) => time / times.get(to)![round]));

let misses = 0;
function verdict(isMet: boolean, target: string) {
  if (!isMet) misses++;
  return `${target}: ${isMet ? "met" : "MISSED"}`;
}

async function row(name: string, subject: Case, target = "") {
  const memory = await peakMemoryMb(subject);
  return [
    name,
    timeOf(subject).toFixed(1),
    ratio(subject).toFixed(2),
    memory?.toFixed(0) ?? "-",
    target,
  ];
}

const rows = [["Path", "ms", "Ratio", "Peak MB", "Target"], await row("Empty deno run", empty)];
const lead = ratio(peer, gate);
rows.push(
  await row(
    PEER,
    peer,
    verdict(lead >= PEER_TARGET, `${lead.toFixed(2)} times the gate, at least ${PEER_TARGET}`),
  ),
);
for (const [at, subject] of smallCases.entries()) {
  const { name, target } = subject;
  rows.push(await row(name, subject, verdict(ratio(subject) <= target, `at most ${target}`)));
  const growth = ratio(largeCases[at], subject);
  const outcome = verdict(
    growth <= LARGE_ALLOWANCE,
    `${growth.toFixed(2)} times the above, at most ${LARGE_ALLOWANCE}`,
  );
  rows.push(await row("  1,000 sessions, 200 rules", largeCases[at], outcome));
}
console.log(
  `Medians of ${ROUNDS} rounds. Deno ${Deno.version.deno}, ${cpus().length} x ${cpus()[0].model}\n`,
);
console.log(columns(rows).join("\n"));
Deno.exitCode = misses > 0 ? 1 : 0;
