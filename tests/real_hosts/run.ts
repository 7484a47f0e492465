// Runs the real-host tests: fetches the pinned CLIs, then cuts the network down to loopback.
// Arguments go to `deno test`; without any, it runs all of tests/real_hosts.

import { CHECKOUT, installedTemplate } from "../support/checkout.ts";
import { mustRun, run } from "../support/process.ts";
import { hostClis } from "./support/clis.ts";

const LOOPBACK_ONLY = [
  "unshare",
  ...Deno.uid() === 0 ? [] : ["--map-root-user"],
  "--net",
  "sh",
  "-c",
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  "sh",
];

await hostClis();
// Both fetch from npm, which cannot be reached later.
await installedTemplate();
await mustRun([Deno.execPath(), "install"], { cwd: CHECKOUT });

const isolated = await run([...LOOPBACK_ONLY, "true"]).then(({ code }) => code === 0, () => false);
if (!isolated) console.warn("No network namespace can be made here, so the hosts run without one.");
const files = Deno.args.length > 0 ? Deno.args : ["tests/real_hosts"];
const test = [Deno.execPath(), "test", "-A", "--no-check", "--parallel", ...files];
const [program, ...args] = isolated ? [...LOOPBACK_ONLY, ...test] : test;
Deno.exit((await new Deno.Command(program, { args, cwd: CHECKOUT }).spawn().status).code);
