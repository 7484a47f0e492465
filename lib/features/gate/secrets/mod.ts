// The door to the rules on secrets that no file's name gives away. Every call loads it.

import type { Effects } from "../../../shell/effects.ts";
import { isAmong, type Run } from "../../../shell/programs/run.ts";
import type { Call, Objection, Surroundings } from "../rules/finding.ts";
import { MARK_START } from "./marks.ts";

export { maskResult } from "./mask.ts";

const KEEPERS = "gh glab gcloud aws az kubectl oc heroku fly flyctl railway netlify vault op " +
  "doppler infisical sops security git rails";
const KEPT =
  /token|secret|cred|passw|^(-d|--raw|--with-decryption|decrypt|assume-role|whoami|auth|read|get|export|config(:get)?|variables|env:get)$/;

/** What a call would give away: by a commit or push, by printing it, or by writing a mask. */
export async function checkLeaks(
  call: Call,
  effects: Effects,
  surroundings: Surroundings,
): Promise<Objection[]> {
  const found: Objection[] = [];
  const texts = call.kind === "other"
    ? [JSON.stringify(call.input)]
    : [call.command, ...call.edits?.map(({ after }) => after) ?? []];
  if (texts.some((text) => text?.includes(MARK_START))) {
    found.push(...(await import("./marked.ts")).checkMarks(call, effects, surroundings));
  }
  if (effects.runs.some(mayPrintCredential)) {
    found.push(...(await import("./credentials.ts")).checkPrinting(call, effects));
  }
  const sends = ({ name, args }: Run) =>
    name === "git" && (args.includes("commit") || args.includes("push"));
  if (effects.runs.some(sends)) {
    found.push(...await (await import("./outgoing.ts")).checkOutgoing(effects, surroundings));
  }
  return found;
}

function mayPrintCredential({ name, args, remote }: Run): boolean {
  return remote !== undefined ||
    isAmong(KEEPERS, name) &&
      args.some((arg) => name === "git" ? arg === "credential" : KEPT.test(arg));
}
