import { checkPacks } from "../../../../lib/features/gate/packs/mod.ts";
import { effectsOf } from "../../../../lib/shell/effects.ts";
import { fixture } from "../../../support/checkout.ts";
import { DEV } from "../support.ts";

export async function hitsOn(command: string, places = DEV) {
  const call = { kind: "shell" as const, command, cwd: places.root, paths: [] };
  return await checkPacks(call, await effectsOf(call, places), places);
}

/** A pack's examples, each with the packs that should stop it. `[stop sql]` names another pack. */
export function examplesOf(pack: string) {
  let packs: string[] = [];
  return fixture(`packs/${pack}.txt`).trim().split("\n").flatMap((line) => {
    const heading = /^\[(stop|pass) ?(\w+)?\]$/.exec(line);
    if (heading) packs = heading[1] === "stop" ? [heading[2] ?? pack] : [];
    return heading || line[0] === "#" ? [] : [{ command: line.replaceAll("⏎", "\n"), packs }];
  });
}
