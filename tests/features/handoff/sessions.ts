// Sessions of many kinds, each with what its handoff's reader needs. They are model-labelled.

import type { Session } from "../../support/session.ts";
import { call, edited, finish, ran, say } from "./work.ts";

/**
 * One line of a script is one thing that happened: "you", "aside" (typed while the agent worked),
 * "agent", "subagent", "read", "edit", "in" (the shell's folder), or a command that passed ("$") or failed ("!")
 * with its output after " => ". A "*" marks the prompt that is the goal, and the reply to keep.
 */
export function play(session: Session, line: string) {
  const [, verb, rest] = /^(\S+?)\*? ([^]*)/.exec(line)!;
  const [command, output = "ok"] = rest.split(" => ");
  const attachment = { type: "queued_command", prompt: rest, origin: { kind: "human" } };
  const actions = {
    you: () => say(session, rest),
    aside: () => session.record({ type: "attachment", attachment }),
    agent: () => session.reply(rest),
    read: () => finish(session, call(session, "Read", { file_path: session.repo.path(rest) })),
    edit: () => edited(session, rest),
    subagent: () =>
      say(session, `<task-notification><task-id>1</task-id><result>${rest}</result>`, "system"),
    in: () => session.cwd = session.repo.path(rest),
    $: () => finish(session, call(session, "Bash", { command }), output),
    "!": () => ran(session, command, output),
  };
  actions[verb]();
}

const reads = (amount: number) => Array.from({ length: amount }, (_, at) => `read src/${at}.ts`);

/** `requests` are those besides the goal. What a label leaves out must be empty. */
export const SESSIONS = {
  "a side question, the task, a commit and goodbye": {
    script: [
      "you Quick question first: which Node version do we use?",
      "read .nvmrc",
      "agent Node 22.",
      "you* Add rate limiting to the login endpoint",
      "agent I would use a token bucket for each address. Shall I?",
      "you yes",
      "edit api/limit.py",
      "edit api/login.py",
      "! uv run pytest tests/test_login.py::test_burst -x => 1 failed",
      "agent One test fails.",
      "you go on",
      "edit api/limit.py",
      "$ uv run pytest -q",
      "agent All tests pass. Commit?",
      "you ok",
      '$ git add -A && git commit -m "Limit logins" => [main 1a2b3c4] Limit logins\n 2 files changed',
      "agent* Committed. The next step is to move the counters to Redis.",
      "you thanks, bye",
      "agent Bye!",
    ],
    requests: ["Quick question first: which Node version do we use?"],
    commits: ["1a2b3c4 Limit logins"],
    changeReport: "All tests pass. Commit?",
  },
  "a side question that takes much reading": {
    script: [
      "you How does the session cache get invalidated?",
      ...reads(14),
      "$ rg 'evict|expire' src | head -20",
      "! grep -r ttl config => Exit code 1",
      "agent By a version key.",
      "you* Fix the off-by-one in pagination",
      "edit src/page.ts",
      "$ npm test",
      "agent* Fixed: the last page was dropped.",
    ],
    requests: ["How does the session cache get invalidated?"],
  },
  "a correction, and a question at the end": {
    script: [
      "you* Add a CSV export to the reports page",
      "edit web/export.ts",
      "edit web/Reports.tsx",
      "agent The export is there.",
      "you Use semicolons, our customers have German Excel",
      "edit web/export.ts",
      "edit web/export.ts",
      "edit web/Reports.tsx",
      "agent* It uses semicolons now. Dates are still in ISO form.",
      "you What does the BOM at the start do?",
      "read web/export.ts",
      "agent It tells Excel that the file is UTF-8, so that umlauts show as they should.",
    ],
    requests: [
      "Use semicolons, our customers have German Excel",
      "What does the BOM at the start do?",
    ],
    answer: "It tells Excel that the file is UTF-8, so that umlauts show as they should.",
  },
  "an investigation that changes nothing, after a small fix": {
    script: [
      "you Fix the typo in the README title",
      "edit README.md",
      "agent Fixed.",
      "you* Find out why the worker pods restart at night",
      "$ kubectl get pods",
      "$ kubectl describe pod worker-1",
      "$ kubectl logs worker-1 --previous",
      "$ kubectl top pods",
      ...reads(4),
      "agent* The nightly export loads all rows and is killed for memory. Next: stream it.",
      "you Great, thank you! That's all for today 👍",
      "agent You are welcome! Is there anything else that I can help you with before you go?",
    ],
    requests: ["Fix the typo in the README title"],
    changeReport: "Fixed.",
  },
  "a choice between options": {
    script: [
      "you hi",
      "agent Hello! What shall we do?",
      "you* The search is slow on large accounts. What can we do?",
      ...reads(3),
      "agent Either add an index, or cache the results. Which?",
      "you option 1",
      "edit db/0042_index.sql",
      "agent The index is written. Shall I drop the old one?",
      "you Yes, but in a separate migration",
      "edit db/0043_drop.sql",
      "edit db/schema.sql",
      "agent* Both migrations are ready, and neither has been applied.",
    ],
    requests: ["option 1", "Yes, but in a separate migration"],
  },
  "a constraint typed while the agent works, then a kill": {
    script: [
      "you* Port the importer to the new client",
      "read importer.go",
      "aside And do not touch the README.",
      "edit importer.go",
      "edit client.go",
      "! go test ./importer -run TestRetry => FAIL TestRetry",
      "agent* The retry test fails, so I will look at the backoff.",
      "$ go test ./client/...",
    ],
    requests: ["And do not touch the README."],
    failures: ["go test ./importer -run TestRetry"],
  },
  "a narrower run passes, and another package's": {
    script: [
      "you* Upgrade vitest in all packages",
      "edit package.json",
      "in apps/web",
      "! pnpm test => 3 failed",
      "edit apps/web/setup.ts",
      "$ pnpm test src/cart.test.ts",
      "in apps/admin",
      "! pnpm vitest run src/a.test.ts => 1 failed",
      "edit apps/admin/setup.ts",
      "$ npx vitest run",
      "$ pnpm test",
      "agent* Admin is green. In web only the cart tests have been run again.",
    ],
    failures: ["pnpm test"],
  },
  "commits that are quiet, refused, amended and not pushed": {
    script: [
      "you* Split the billing module",
      "edit billing/tax.rb",
      `$ git commit -qam "$(cat <<'EOF'\nMove tax out of billing\n\nIt changes; often.\nEOF\n)" => `,
      "edit billing/invoice.rb",
      "! git commit -am 'Move invoices' => rubocop failed",
      "$ git commit -am 'Move invoices' => [split 2222222] Move invoices",
      "$ git commit --amend -m 'Move invoices out' => [split 3333333] Move invoices out",
      "$ echo 'git commit -m nothing' > notes.txt",
      "$ git log -1 => [split 9999999] Not ours",
      "! git commit -am Tidy && git push => [split 4444444] Tidy\nrejected",
      "agent* Three commits are made, but the push was rejected.",
    ],
    commits: ["Move tax out of billing", "3333333 Move invoices out", "4444444 Tidy"],
    failures: ["git commit -am Tidy && git push"],
  },
  "work that a subagent does, and a push that passes later": {
    script: [
      "you Where are the feature flags defined?",
      ...reads(12),
      "agent In flags.ts.",
      "you* Remove every flag that is fully rolled out",
      "subagent Removed nine flags.",
      "! git add -A && git commit -m Prune && git push => [main 5555555] Prune\nrejected",
      "$ git pull --rebase && git push",
      "agent* Nine flags are gone, and it is pushed.",
    ],
    requests: ["Where are the feature flags defined?"],
    commits: ["5555555 Prune"],
  },
  "talk without any tool": {
    script: [
      "you hey",
      "agent Hello!",
      "you* Should we keep the monolith or split out payments?",
      "agent It depends on the team. How many are you?",
      "you Four engineers",
      "agent* Then keep it, and give payments a module of its own.",
      "you ok thanks",
      "agent Any time!",
    ],
    requests: ["Four engineers"],
  },
  "a new request that waits for the user's answer": {
    script: [
      "you* Rename Customer to Account everywhere",
      "edit a.ts",
      "edit b.ts",
      "agent* Renamed in the code. The table still has the old name.",
      "you Now migrate the table",
      "agent With downtime, or through a view?",
    ],
    requests: ["Now migrate the table"],
    answer: "With downtime, or through a view?",
  },
  "short requests in other languages": {
    script: [
      "you Welche Datenbank nutzen wir hier eigentlich?",
      "agent Postgres.",
      "you* 修复登录错误",
      "read login.py",
      "agent 要我修改吗？",
      "you 好的，继续",
      "edit login.py",
      "agent* 已修复。",
      "you Danke, tschüss!",
      "agent Tschüss!",
    ],
    requests: ["Welche Datenbank nutzen wir hier eigentlich?"],
  },
  "a slash command, and work done through the shell": {
    script: [
      "you what branch am I on",
      "$ git status",
      "agent On main.",
      "you* /upgrade",
      "$ cargo update",
      "! cargo test parser::empty -- --nocapture => panicked",
      "$ sed -i 's/unwrap()/unwrap_or_default()/' src/parser.rs",
      "! cargo clippy => 1 warning",
      "$ cargo test --workspace 2>&1",
      "agent* Upgraded. Clippy has one new warning.",
    ],
    requests: ["what branch am I on"],
    failures: ["cargo clippy"],
  },
};
