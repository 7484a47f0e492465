// Times the installed kit on a huge transcript, a huge repo and a long journal.
// Run it with: deno task bench:scale. It exits 1 if a target is missed.

import { columns } from "../../lib/base/system/terminal.ts";
import { call, finish, handoffOf, say, work } from "../features/handoff/work.ts";
import { assert, includes } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { commandsOf, Session } from "../support/session.ts";
import { type Case, median, peakMemoryMb, timeInterleaved } from "./measure.ts";

const MB = 2 ** 20;
const rows: [what: string, value: number | undefined, limit: number, unit: string][] = [];

async function seconds(action: () => Promise<void>, prepare = () => {}) {
  const times: number[] = [];
  for (let round = 0; round < 5; round++) {
    prepare();
    const start = performance.now();
    await action();
    times.push((performance.now() - start) / 1000);
  }
  return median(times);
}

/** The text of a transcript of that many turns, each with three commands and their output. */
function turns(session: Session, amount: number) {
  for (let turn = 0; turn < amount; turn++) {
    say(session, `Request ${turn}: ${"please look into the importer ".repeat(5)}`);
    for (const step of [0, 1, 2]) {
      const id = call(session, "Bash", { command: `npm test -- part${turn}-${step}` });
      finish(session, id, "one line of the test's output\n".repeat(100), step === 0);
    }
    session.reply("A paragraph of the agent's reply, with `some code` in it.\n".repeat(30));
  }
  return session.repo.read(session.transcript);
}

function stopOf(session: Session): Case {
  return {
    repo: session.repo,
    command: commandsOf(session.repo, "Stop")[0],
    stdin: JSON.stringify(session.payload("Stop")),
    env: { CLAUDE_PROJECT_DIR: session.root },
    expected: "{}",
    prepare: () => work(session, "One more turn"),
  };
}

async function hugeTranscript() {
  using repo = await Repo.installed();
  repo.configure({ handoff: { cooldown: "0" } });
  await repo.commit();
  const [huge, tiny] = [new Session(repo), new Session(repo)];
  const text = turns(huge, 100);
  repo.write(huge.transcript, text.repeat(Math.ceil(80 * MB / text.length)));
  finish(huge, call(huge, "Bash", { command: "cat dump.sql" }), "x".repeat(20 * MB));
  say(huge, "The very last request");
  const forget = () => repo.exists(".hooktalk") && repo.remove(".hooktalk");
  const firstRead = await seconds(async () => {
    await huge.fire("Stop");
    includes(handoffOf(huge), "The very last request");
  }, forget);
  rows.push(["First read of 100 MB, one line of it 20 MB", firstRead, 3, "s"]);
  forget();
  rows.push(["Its peak memory", await peakMemoryMb(stopOf(huge)), 200, "MB"]);

  const [onHuge, onTiny] = (await timeInterleaved([stopOf(huge), stopOf(tiny)], 15)).values();
  includes(handoffOf(huge), "One more turn");
  const ratio = median(onHuge.map((time, round) => time / onTiny[round]));
  rows.push(["Stop after one more turn, against a tiny transcript", ratio, 1.5, "x"]);
}

async function hugeRepo() {
  using repo = await Repo.installed();
  for (let folder = 0; folder < 1000; folder++) {
    const path = repo.path(`packages/p${folder % 50}/src${folder}`);
    Deno.mkdirSync(path, { recursive: true });
    for (let file = 0; file < 100; file++) Deno.writeTextFileSync(`${path}/f${file}.ts`, "");
  }
  await repo.commit();
  const start = await seconds(async () => {
    const { context } = await new Session(repo).start();
    includes(context, "TypeScript (100000 files)");
    includes(context, "Uncommitted: nothing");
  });
  rows.push(["SessionStart with the map of 100,000 files", start, 1, "s"]);
}

async function longJournal() {
  using repo = await Repo.installed();
  const text = turns(new Session(repo, "s0"), 20);
  for (let id = 0; id < 1000; id++) {
    const session = new Session(repo, `s${id}`);
    repo.write(session.transcript, text);
    if (id % 10 === 0) say(session, "Where is the needle?");
  }
  includes((await repo.cli("journal", "export", "--all")).stdout, "Exported 1000 sessions");
  const search = await seconds(async () => {
    const { stdout } = await repo.cli("journal", "search", "importer", "needle");
    assert.equal(stdout.match(/^s\d+ /gm)?.length, 100);
  });
  const size = Math.round(repo.read(".hooktalk/journal/s1.md").length / 1024);
  rows.push([`Search over 1,000 sessions of ${size} KB`, search, 1, "s"]);
}

for (const measure of [hugeTranscript, hugeRepo, longJournal]) await measure();
const table = rows.map(([what, value, limit, unit]) => [
  what,
  value === undefined ? "needs GNU time" : `${value.toFixed(unit === "MB" ? 0 : 2)} ${unit}`,
  `${limit} ${unit}`,
  value === undefined ? "" : value <= limit ? "ok" : "MISSED",
]);
console.log(columns([["", "Measured", "At most", ""], ...table]).join("\n"));
Deno.exit(table.some((row) => row.includes("MISSED")) ? 1 : 0);
