// Times the installed entries on the paths that run all the time: deno task bench [rounds]

import { cpus } from "node:os";
import { columns } from "../../lib/base/system/terminal.ts";
import { NODE, npmPackages } from "../support/npm.ts";
import { type Case, median, peakMemoryMb, timeInterleaved, timeSeries } from "./measure.ts";
import { benchRepo, casesOf, turnCase } from "./workload.ts";

const ROUNDS = Number(Deno.args[0] ?? 200);
const PEER = "cc-safety-net@2.4.5";
const MOST_FOR_A_TURN = 2.3;
// Each with the most that it may take, as a ratio to an empty script.
const HOT_PATHS = {
  line: ["PreToolUse, an ordinary line", 1.5],
  read: ["PreToolUse, a file read", 1.3],
  prompt: ["UserPromptSubmit, nothing to say", 1.3],
  edit: ["PostToolUse, no check configured", 1.4],
  stop: ["Stop, no check configured", 1.4],
} as const;

using small = await benchRepo();
using large = await benchRepo({ sessions: 1000, rules: 200 });
using checked = await benchRepo({ checks: 20 });
using worked = await benchRepo();
// Deno starts more slowly as its cache grows, so all cases share one.
for (const repo of [small, large, checked, worked]) {
  repo.env.DENO_DIR = `${small.base}/deno-cache`;
}
const now = await casesOf(small);
const atScale = await casesOf(large, Object.keys(HOT_PATHS));
const turn = await turnCase(worked);
const withChecks = await casesOf(checked, ["edit"]);

small.write("../empty.mjs", "");
const empty: Case = { ...now.line, command: "deno run --no-config ../empty.mjs", expected: "" };
const peerCommand = `"${NODE}" "${await npmPackages(PEER)}/.bin/cc-safety-net" hook --coding-cli`;
const peer: Case = { ...now.line, command: peerCommand, expected: "" };
const cases = [empty, peer, ...[now, atScale, withChecks].flatMap(Object.values)];
const times = await timeInterleaved(cases, ROUNDS);
// A turn is timed as a whole, against as many empty runs as it has hooks.
const emptyTurn = turn.map(() => empty);
const turnRatios = await timeSeries(turn, emptyTurn, Math.ceil(ROUNDS / 5));

// Each round has its own baseline, so a machine that speeds up or slows down cancels out.
const ratio = (subject: Case, to = empty) =>
  median(times.get(subject)!.map((time, round) => time / times.get(to)![round]));

const rows = [["Path", "ms", "Ratio", "Peak MB", "Target"]];
async function addRow(
  name: string,
  subject: Case,
  target?: [what: string, value: number, most: number],
) {
  const [what, value, most] = target ?? [];
  const isMet = !target || value <= most;
  if (!isMet) Deno.exitCode = 1;
  rows.push([
    name,
    median(times.get(subject)!).toFixed(1),
    ratio(subject).toFixed(2),
    (await peakMemoryMb(subject))?.toFixed(0) ?? "-",
    target ? `${what} ${value.toFixed(2)}, at most ${most}: ${isMet ? "met" : "MISSED"}` : "",
  ]);
}

await addRow("Empty deno run", empty);
await addRow(PEER, peer, ["the gate to this", ratio(now.line, peer), 0.4]);
for (const [path, [name, most]] of Object.entries(HOT_PATHS)) {
  await addRow(name, now[path], ["ratio", ratio(now[path]), most]);
  await addRow("  1,000 sessions, 200 rules", atScale[path], [
    "to the above",
    ratio(atScale[path], now[path]),
    1.2,
  ]);
}
await addRow("PreToolUse, a line with a pack's program", now.packLine, [
  "to the ordinary line",
  ratio(now.packLine, now.line),
  1.15,
]);
await addRow("PostToolUse, 20 checks that do not match", withChecks.edit, [
  "to none",
  ratio(withChecks.edit, now.edit),
  1.1,
]);
const turnRatio = median(turnRatios);
if (turnRatio >= MOST_FOR_A_TURN) Deno.exitCode = 1;
const verdict = `under ${MOST_FOR_A_TURN}: ${turnRatio < MOST_FOR_A_TURN ? "met" : "MISSED"}`;
rows.push([`A whole turn of ${turn.length} hooks`, "", turnRatio.toFixed(2), "", verdict]);

console.log(
  `Medians of ${ROUNDS} rounds. Deno ${Deno.version.deno}, ${cpus().length} x ${cpus()[0].model}\n`,
);
console.log(columns(rows).join("\n"));
