import { type Exit, type Launch, runProcess } from "../../base/process/run.ts";

// The first keeps Deno away from any `package.json` of the user's.
const ENV = {
  DENO_NO_PACKAGE_JSON: "1",
  DENO_NO_UPDATE_CHECK: "1",
  NO_COLOR: "1",
  RUST_BACKTRACE: "0",
};

/** Runs this Deno again. */
export function runDeno(
  args: string[],
  options: Pick<Launch, "cwd" | "timeout"> = {},
): Promise<Exit> {
  return runProcess({ ...options, argv: [Deno.execPath(), ...args], env: ENV, evenInTrial: true });
}
