// A repo in the middle of a working session, where no hook has anything to say.

import { cpSync } from "node:fs";
import { assert } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { addEarlierSession, commandsOf, Session } from "../support/session.ts";

const ORDINARY_COMMAND = "cd web && npm test -- --run 2>&1 | tail -20 && git status --short";
const CONFIG = ".claude/hooktalk.jsonc";

function ruleNumber(n: number) {
  const subject = n % 4 === 0
    ? { write: `gen/area${n}/**` }
    : { command: `tool${n} deploy --prod` };
  return {
    id: `rule-${n}`,
    ...subject,
    decision: "deny",
    reason: `Use the wrapper for number ${n}.`,
  };
}

export async function benchRepo({ sessions, rules }: { sessions: number; rules: number }) {
  const repo = await Repo.installed();
  const list = JSON.stringify(Array.from({ length: rules }, (_, n) => ruleNumber(n)), null, 2);
  if (rules > 0) {
    repo.write(CONFIG, repo.read(CONFIG).replace('"pathTools"', `"rules": ${list}, $&`));
  }
  for (const name of ["CONSTITUTION", "CONVENTIONS", "DECISIONS", "TASKS"]) {
    repo.write(`.context/${name}.md`, `# ${name}\n\n${"- One short entry.\n".repeat(20)}`);
  }
  repo.write("web/package.json", "{}");
  await repo.commit();
  if (sessions === 0) return repo;

  const first = new Session(repo, "earlier");
  await first.start();
  await first.prompt();
  await first.stop();
  await first.end();
  const stateOf = (id: string) => repo.path(`.hooktalk/state/sessions/${id}`);
  for (let n = 1; n < sessions; n++) {
    addEarlierSession(repo, `earlier-${n}`);
    cpSync(stateOf("earlier"), stateOf(`earlier-${n}`), { recursive: true });
  }
  return repo;
}

const PATHS = [
  ["PreToolUse, an ordinary command", 1.6, "PreToolUse", { command: ORDINARY_COMMAND }],
  ["UserPromptSubmit, nothing to say", 1.4, "UserPromptSubmit", {}],
  ["PostToolUse", 1.4, "PostToolUse", { file_path: "web/app.ts" }],
  ["Stop within its cooldown", 1.4, "Stop", {}],
] as const;

// Each path has a session of its own, or the edits of one would earn another a reminder.
export async function casesOf(repo: Repo) {
  const sessions = PATHS.map(([, , event]) => new Session(repo, event));
  for (const session of sessions) {
    session.env.CLAUDE_PID = String(Deno.pid);
    addEarlierSession(repo, session.id);
    assert.equal((await session.start()).user, "");
    await session.prompt();
    assert.equal((await session.bash("sudo ls")).verdict, "deny");
    await session.stop();
  }
  assert.equal((await repo.cli("journal", "export", "--all")).code, 0);
  return PATHS.map(([name, target, event, tool_input], at) => ({
    name,
    target,
    repo,
    command: commandsOf(repo, event)[0],
    stdin: JSON.stringify(
      sessions[at].payload(event, event.endsWith("ToolUse") ? { tool_input } : {}),
    ),
    env: { ...sessions[at].env, CLAUDE_PROJECT_DIR: repo.root },
    expected: "{}",
    prepare: () => sessions[at].reply("The transcript grows between any two events. ".repeat(20)),
  }));
}
