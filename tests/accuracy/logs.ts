// Judges the shell calls of the Claude Code sessions that public repos keep on the branch
// `entire/checkpoints/v1`. Usage: logs.ts <clone>... It prints a line of JSON for each stopped call.
//
// A call is judged in a clean checkout of its repo's newest commit, on the branch that it was made on.
// Any file outside that it would remove or overwrite is taken to be there, and to be the user's.
//
// The figures in docs/gate.md are from these, on GitHub: Beep206/CyberVPN, CS485-Harmony/Harmony,
// desplega-ai/agent-swarm, entireio/cli (half of the calls), EntityProcess/agentv, FSM1/cipher-box,
// hutusi/amytis, Nishanth-sebastin/eagerminds-bookmarks, obsessiondb/chkit,
// PackmindHub/context-evaluator and Ri5ha6h/tan-mapper-app. Their sessions grow, and so will the counts.

import { dirname, isWithin } from "../../lib/base/system/paths.ts";
import { judge } from "../../lib/features/gate/judge.ts";
import { hookFiles } from "../../lib/hosts/list.ts";
import { effectsOf } from "../../lib/shell/effects.ts";
import { isGlob, isKnown } from "../../lib/shell/value.ts";
import { placesAt } from "../features/gate/support.ts";
import { git, NEW_INSTALL } from "./support.ts";

const BRANCH = "entire/checkpoints/v1";
const MAC_TEMP = /\/var\/folders\/\w+\/\w+\/T/g;
const HOME = /\/(Users|home)\/[\w.-]+/g;

// Each line of the sessions' files that has a text, after the name of its file.
async function linesWith(clone: string, ...search: string[]) {
  const found = await git(clone, "grep", "-z", ...search, BRANCH, "--", "*/full.jsonl");
  return found.split("\n").filter(Boolean).map((line) => line.split("\0") as [string, string]);
}

async function* callsIn(clone: string) {
  const roots = new Map(await linesWith(clone, "-m1", "-o", '"cwd":"/[^"]*'));
  const seen = new Set<string>();
  for (const [file, line] of await linesWith(clone, "-F", '"name":"Bash"')) {
    const root = roots.get(file)?.slice('"cwd":"'.length);
    if (!root || !line.endsWith("}")) continue;
    const { message, cwd = root, gitBranch: branch, sessionId } = JSON.parse(line);
    for (const { name, id, input } of Array.isArray(message?.content) ? message.content : []) {
      if (name !== "Bash" || !input?.command || seen.has(id)) continue;
      seen.add(id);
      yield { command: input.command as string, cwd, root, branch, sessionId };
    }
  }
}

async function switchTo(root: string, branch: string) {
  const ref = `refs/heads/${branch}`;
  await git(root, "update-ref", ref, "origin/HEAD");
  await git(root, "symbolic-ref", "HEAD", ref);
  await git(root, "config", `branch.${branch}.remote`, "origin");
  await git(root, "config", `branch.${branch}.merge`, ref);
}

function standIn(path: string, isFolder: boolean) {
  try {
    Deno.mkdirSync(isFolder ? path : dirname(path), { recursive: true });
    if (!isFolder) Deno.writeTextFileSync(path, "x", { append: true });
  } catch (error) {
    // An earlier call had a file where this one has a folder, or the other way round.
    if (!/directory|exists/i.test(String(error))) throw error;
  }
}

for (const clone of Deno.args) {
  const home = Deno.realPathSync(Deno.makeTempDirSync());
  const places = placesAt(`${home}/code/project`, home);
  await git(home, "clone", "-qn", "--shared", Deno.realPathSync(clone), places.root);
  await git(places.root, "checkout", "HEAD", "--", ".");
  const sessions = new Set<string>();
  let [calls, stops] = [0, 0];
  for await (const { command, cwd, root, branch, sessionId } of callsIn(clone)) {
    const moved = (text: string) =>
      text.replaceAll(root, places.root).replace(HOME, home).replace(MAC_TEMP, "/tmp");
    const call = { kind: "shell" as const, command: moved(command), cwd: moved(cwd), paths: [] };
    if (branch && command.includes("push")) await switchTo(places.root, branch);
    for (const { loses, path, tree } of (await effectsOf(call, places)).reaches) {
      const isOutside = isWithin(home, path) && !isWithin(places.root, path);
      if (loses && isOutside && isKnown(path) && !isGlob(path)) standIn(path, Boolean(tree));
    }
    const { gates } = await judge(call, NEW_INSTALL, places, { hookFiles });
    sessions.add(sessionId);
    calls++;
    if (gates.length === 0) continue;
    stops++;
    console.log(JSON.stringify({ clone, branch, cwd, root, command, gates }));
  }
  console.error(`${clone}: ${stops} of ${calls} calls in ${sessions.size} sessions`);
  Deno.removeSync(home, { recursive: true });
}
