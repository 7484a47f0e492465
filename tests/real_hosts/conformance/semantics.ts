// The probes of decisions, matchers, processes and settings files.

import { Buffer } from "node:buffer";
import { OUTPUTS, own, prints } from "../../dispatch/matrix.ts";
import { bash } from "../support/anthropic_model.ts";
import { cells, matcherFor, SUBAGENT, TOUR } from "./delivery.ts";
import type { Probe, Session } from "./play.ts";

const probe = (event: string, name: string, script: string, more = {}): Probe => ({
  event,
  token: `PROBE_${name}_`,
  script: script.replaceAll("TOKEN", `PROBE_${name}_`),
  ...more,
});
const context = (event: string) => OUTPUTS.context("TOKEN", event);
const permission = (permissionDecision: string) =>
  own("PreToolUse", { permissionDecision, permissionDecisionReason: "TOKEN" });
const DENY = permission("deny");
const REWRITE = { updatedInput: { command: "work rewritten" } };

/** For each name, the hooks that answer the call `work <name>`. */
const DECISIONS: Record<string, string[]> = {
  deny: [prints(DENY)],
  ask: [prints(permission("ask"))],
  allow: [prints(permission("allow"))],
  approve: [prints({ decision: "approve", reason: "TOKEN" })],
  denyAndContext: [
    prints(own("PreToolUse", { permissionDecision: "deny", additionalContext: "TOKEN" })),
  ],
  allowAndExit2: [`${prints(permission("allow"))}; exit 2`],
  allowAndBlock: [prints({ ...permission("allow"), decision: "block" })],
  denyAndExit1: [`${prints(DENY)}; exit 1`],
  denyAndExit2: [`${prints(DENY)}; echo other >&2; exit 2`],
  denyPretty: [`echo; echo '${JSON.stringify({ ...DENY, unknown: 1 }, null, 2)}'`],
  textBefore: [`echo hello; ${prints(DENY)}`],
  textAfter: [`${prints(DENY)}; echo hello`],
  twoObjects: [`${prints(DENY)}; ${prints(DENY)}`],
  nullMessage: [prints({ ...DENY, systemMessage: null })],
  badDecision: [prints({ ...DENY, decision: "deny" })],
  noEventName: [prints({ hookSpecificOutput: { permissionDecision: "deny" } })],
  otherEventName: [prints(own("PostToolUse", { permissionDecision: "deny" }))],
  topLevel: [prints({ permissionDecision: "deny" })],
  rewrite: [prints(own("PreToolUse", REWRITE))],
  denyBeatsAllow: [prints(permission("allow")), prints(DENY)],
  askBeatsAllow: [prints(permission("ask")), prints(permission("allow"))],
  denyBeatsAsk: [prints(DENY), `sleep 0.3; ${prints(permission("ask"))}`],
  twoDenies: [`sleep 0.5; ${prints(DENY)}`, prints(DENY)],
  twoDeniesSwapped: [prints(DENY), `sleep 0.5; ${prints(DENY)}`],
  exit2AndDeny: ["echo TOKEN >&2; exit 2", `sleep 0.5; ${prints(DENY)}`],
  denyAndRewrite: [prints(own("PreToolUse", REWRITE)), prints(DENY)],
  killed: [`kill -9 $$`],
  missing: ["no-such-program"],
};

const onCall = (name: string, script: string) =>
  `grep -q '"work ${name}"' || exit 0; note " answers"; ${script}`;
const logsCommand = `note "$(grep -o '"command":"[^}]*')"`;

const COMMANDS = [
  ...["deploy now", "deploy", "deployer", "work && deploy a", "work; deploy b", "echo | deploy c"],
  ...["work\ndeploy d", "(deploy e)", "for i in 1; do deploy f; done", "A=1 deploy g", "work h"],
  ...["env deploy i", "sudo deploy j", "timeout 5 deploy k", "echo l | xargs deploy"],
  ...[
    "work $(work)",
    "$UNSET work m",
    "work $(deploy s)",
    'work "$(deploy t)"',
    "work `deploy u`",
    "work $UNSET",
    "../bin/deploy n",
    "bash -c 'deploy o'",
    "eval 'deploy p'",
  ],
  ...["work 'a; deploy q'", "work deploy r"],
];
const write = (name: string) => ({
  tools: [{ name: "Write", input: { file_path: name, content: "" } }],
});

const MATCHERS = ["", "*", "Bash", "bash", "Bas", "Edit|Bash", "Edit,Bash", "Edit, Bash", "^Ba"];
const PATTERNS = ["as.", "(", "Bash(work *)", "Task", "Agent", "^Task$"];
const repeat = (length: number) => `head -c ${length} /dev/zero | tr '\\0' x`;
const START = [probe("SessionStart", "start", "echo TOKEN")];
const json = JSON.stringify;
const PROJECT = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const USER = "../home/.claude/settings.json";
const withFile = (make): Session => ({ probes: START, files: (it) => ({ [PROJECT]: make(it) }) });
const BAD_HOOK = [{ hooks: [{ type: "command" }] }];

export const SEMANTICS: Record<string, Session> = {
  "the order of events": {
    prompts: ["One", "/compact", "Two", "Three"],
    script: [...TOUR.script, { text: "Done." }, { error: 500 }],
    agentScript: [bash("work 2")],
    probes: [...new Set(cells.map(({ event }) => event))].filter((it) => it !== "StopFailure")
      .map((event) => probe(event, event, "", { always: true, matcher: matcherFor(event) })),
  },
  "decisions on a tool call": {
    script: Object.keys(DECISIONS).map((name) => bash(`work ${name}`)),
    probes: Object.entries(DECISIONS).flatMap(([name, scripts]) =>
      scripts.map((script, at) =>
        probe("PreToolUse", name + at, onCall(name, script), {
          always: true,
          hidden: true,
          handler: { if: `Bash(work ${name})` },
        })
      )
    ),
  },
  "bad JSON": {
    script: [bash("work")],
    probes: ["UserPromptSubmit", "PostToolUse", "Stop"].flatMap((event) => [
      probe(event, `${event}Unclosed`, `echo '{"TOKEN'`),
      probe(event, `${event}Unparsable`, "echo '{TOKEN}'", { hidden: true }),
      probe(event, `${event}List`, `echo '["TOKEN"]'`),
      probe(event, `${event}Mistyped`, prints({ systemMessage: "TOKEN", continue: "no" }), {
        hidden: true,
      }),
      probe(event, `${event}Foreign`, context("SessionStart"), { hidden: true }),
      probe(event, `${event}Exit1`, `${context(event)}; exit 1`, { hidden: event === "Stop" }),
    ]),
  },
  "matchers": {
    script: [bash("work"), { tools: [SUBAGENT] }],
    probes: [
      ...[...MATCHERS, ...PATTERNS].map((matcher, at) =>
        probe("PreToolUse", `matcher${at}`, "", { matcher, always: true })
      ),
      probe("Stop", "ignored", "", { matcher: "nothing" }),
      probe("SessionStart", "resume", "", { matcher: "resume" }),
    ],
  },
  "conditions": {
    script: [...COMMANDS.map(bash), write("src/a.ts"), write("b.md")],
    probes: [
      probe("PreToolUse", "if", logsCommand, { always: true, handler: { if: "Bash(deploy *)" } }),
      probe("PreToolUse", "ifNow", logsCommand, {
        always: true,
        handler: { if: "Bash(deploy now:*)" },
      }),
      ...["Write", "Write(*.ts)", "Edit(*.ts)", "Write(src/**)"].map((rule, at) =>
        probe("PreToolUse", `rule${at}`, "", { always: true, handler: { if: rule } })
      ),
      probe("Stop", "never", "", { handler: { if: "Bash(deploy *)" } }),
    ],
  },
  "processes": {
    script: [bash("work"), bash("sleep 1")],
    probes: [
      probe("SessionStart", "atCap", `${repeat(9988)}; printf TOKEN`),
      probe("SessionStart", "overCap", `${repeat(9987)}; printf TOKEN`),
      probe("SessionStart", "preview", `printf TOKEN; ${repeat(20_000)}`),
      probe("SessionStart", "env", 'note "$TEAM $CLAUDECODE $CLAUDE_CODE_SESSION_ATTENDED"'),
      probe("SessionStart", "exec", "", {
        handler: {
          command: "sh",
          args: ["-c", 'echo "$0 $1" >>../ran; test -d "$2" && echo found >>../ran', "~", "${HOME}"]
            .concat("${CLAUDE_PROJECT_DIR}/probes"),
        },
      }),
      probe("UserPromptSubmit", "holder", "sleep 3 & echo TOKEN"),
      probe("PreToolUse", "late", `${prints(DENY)}; (sleep 1.5; note survived) & sleep 5`, {
        handler: { timeout: 0.7 },
      }),
      probe("PostToolUse", "longReason", `{ ${repeat(30_000)}; echo TOKEN; } >&2; exit 2`, {
        hidden: true,
      }),
    ],
    files: (hooks) => ({ [PROJECT]: { hooks, env: { TEAM: "blue" } } }),
  },
  "async hooks": {
    script: [bash("sleep 1.5")],
    probes: [
      ...["plain", "context", "message", "block", "exit2"].map((output) =>
        probe("PreToolUse", output, `sleep 0.3; ${OUTPUTS[output]("TOKEN", "PreToolUse")}`, {
          handler: { async: true, timeout: 0.1 },
        })
      ),
      probe("PreToolUse", "rewake", "sleep 0.3; echo TOKEN >&2; exit 2", {
        handler: { asyncRewake: true },
      }),
    ],
  },
  "a deferred call": {
    script: [bash("work")],
    probes: [probe("PreToolUse", "defer", prints(permission("defer"))), probe("Stop", "stop", "")],
  },
  "a deny that also ends the turn": {
    prompts: ["One", "Two"],
    script: [bash("work")],
    probes: [probe("PreToolUse", "both", prints({ ...DENY, continue: false }), { hidden: true })],
  },
  "failing closed": {
    script: [bash("work 1"), bash("work 2")],
    probes: ["PreToolUse", "Stop"].map((event) =>
      probe(event, event, "exit 1", { handler: { onFailure: "block" } })
    ),
  },
  "a hook that refuses every stop": {
    probes: [
      probe("Stop", "again", `note "$(grep -o 'active":[a-z]*')"; echo TOKEN >&2; exit 2`, {
        always: true,
        hidden: true,
      }),
    ],
  },
  "one hook in three files": {
    probes: [probe("SessionStart", "start", "echo TOKEN", { always: true })],
    files: (hooks) => ({ [USER]: { hooks }, [PROJECT]: { hooks }, [LOCAL]: { hooks } }),
  },
  "one command under two conditions": {
    script: [bash("work")],
    probes: [probe("PreToolUse", "twice", "", { always: true })],
    files({ PreToolUse: [{ hooks: [hook] }] }) {
      const hooks = ["Bash", "Bash(work *)", "Bash"].map((rule) => ({ ...hook, if: rule }));
      return { [PROJECT]: { hooks: { PreToolUse: [{ hooks }] } } };
    },
  },
  "hooks disabled by the user and enabled locally": {
    probes: START,
    files: (hooks) => ({
      [USER]: { disableAllHooks: true },
      [LOCAL]: { hooks, disableAllHooks: false },
    }),
  },
  "a BOM and an unknown event": withFile((it) => `\ufeff${json({ hooks: { ...it, Nope: [] } })}`),
  "UTF-16": withFile((hooks) => Buffer.from(`\ufeff${json({ hooks })}`, "utf16le")),
  "a bad hook under Stop": withFile((hooks) => ({ hooks: { ...hooks, Stop: BAD_HOOK } })),
};

/** Settings under which no hook runs. */
export const DISCARDS: Record<string, Session> = {
  "disableAllHooks": withFile((hooks) => ({ hooks, disableAllHooks: true })),
  "mistyped args under PreToolUse": withFile((hooks) => ({
    hooks: { ...hooks, PreToolUse: [{ hooks: [{ type: "command", command: "true", args: "" }] }] },
  })),
  "an unknown type under PreToolUse": withFile((hooks) => ({
    hooks: { ...hooks, PreToolUse: [{ hooks: [{ type: "comand", command: "true" }] }] },
  })),
  "no list under PreToolUse": withFile((it) => ({ hooks: { ...it, PreToolUse: { hooks: [] } } })),
  "a comment": withFile((hooks) => `// Ours\n${json({ hooks })}`),
  "a mistyped setting": withFile((hooks) => ({ hooks, permissions: { allow: "Bash" } })),
  "a bad hook under PreToolUse": withFile((it) => ({ hooks: { ...it, PreToolUse: BAD_HOOK } })),
};
