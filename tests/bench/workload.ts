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
  const config = {
    gate: {
      pathTools: ["ctx"],
      ...rules && { rules: Array.from({ length: rules }, (_, n) => ruleNumber(n)) },
    },
    // The cooldown outlasts the run, and the disk is this machine's own affair.
    handoff: { cooldown: "1h" },
    reminders: { disk: { enabled: false }, checkpoint: { prompts: 100_000 } },
  };
  repo.write(CONFIG, `// The team's rules.\n${JSON.stringify(config, null, 2)}\n`);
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
  assert.equal((await repo.cli("journal", "export", "--all")).code, 0);
  return repo;
}

export async function casesOf(repo: Repo) {
  const session = new Session(repo, "current");
  session.env.CLAUDE_PID = String(Deno.pid);
  addEarlierSession(repo, session.id);
  assert.equal((await session.start()).user, "");
  await session.prompt();
  assert.equal((await session.bash("sudo ls")).verdict, "deny");
  await session.stop();

  const paths = [
    ["PreToolUse, an ordinary command", 1.6, "PreToolUse", {
      tool_input: { command: ORDINARY_COMMAND },
    }],
    ["UserPromptSubmit, nothing to say", 1.4, "UserPromptSubmit", {}],
    ["PostToolUse", 1.4, "PostToolUse", { tool_input: { file_path: repo.path("web/app.ts") } }],
    ["Stop within its cooldown", 1.4, "Stop", {}],
  ] as const;
  return paths.map(([name, target, event, fields]) => ({
    name,
    target,
    repo,
    command: commandsOf(repo, event)[0],
    stdin: JSON.stringify(session.payload(event, fields)),
    env: { ...session.env, CLAUDE_PROJECT_DIR: repo.root },
    expected: "{}",
    prepare: () => session.reply("The transcript grows between any two events. ".repeat(20)),
  }));
}
