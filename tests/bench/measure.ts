import { existsSync } from "node:fs";
import { assert } from "../support/assert.ts";
import type { Repo } from "../support/repo.ts";

// The first runs of a hook have Deno cache its code.
const WARM_UP_ROUNDS = 3;
const GNU_TIME = "/usr/bin/time";

export interface Case {
  repo: Repo;
  /** A shell command. It is run as a host runs it: a new process with the payload on stdin. */
  command: string;
  stdin: string;
  env: Record<string, string>;
  /** Its whole stdout, so that a hook which has stopped working cannot look fast. */
  expected: string;
  /** Runs before each timing, untimed. */
  prepare?(): void;
}

export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
}

export function shuffled<T>(items: T[]) {
  return items.map((item) => ({ item, key: Math.random() })).sort((a, b) => a.key - b.key).map((
    { item },
  ) => item);
}

async function timeOnce(subject: Case) {
  subject.prepare?.();
  const start = performance.now();
  const { code, stdout, stderr } = await subject.repo.sh(subject.command, subject);
  const time = performance.now() - start;
  assert.deepEqual(
    { code, stdout },
    { code: 0, stdout: subject.expected },
    subject.command + stdout + stderr,
  );
  return time;
}

/** By round, how long some cases take in their order, as a ratio to as many others run between them. */
export async function timeSeries(series: Case[], others: Case[], rounds: number) {
  const ratios = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    let [time, base] = [0, 0];
    for (const [at, subject] of series.entries()) {
      time += await timeOnce(subject);
      base += await timeOnce(others[at]);
    }
    if (round >= 0) ratios.push(time / base);
  }
  return ratios;
}

/** Runs every case once a round, and returns each one's milliseconds by round. */
export async function timeInterleaved(cases: Case[], rounds: number) {
  const times = new Map(cases.map((subject) => [subject, [] as number[]]));
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    // A run is slowed by what ran before it, so each round has an order of its own.
    for (const subject of shuffled(cases)) {
      const time = await timeOnce(subject);
      if (round >= 0) times.get(subject)!.push(time);
    }
  }
  return times;
}

/** The peak resident memory of a case. Undefined without GNU time. */
export async function peakMemoryMb(subject: Case) {
  if (!existsSync(GNU_TIME)) return undefined;
  const { stderr } = await subject.repo.run(
    [GNU_TIME, "-f", "%M", "sh", "-c", subject.command],
    subject,
  );
  return Number(stderr.trim().split("\n").at(-1)) / 1024 || undefined;
}
