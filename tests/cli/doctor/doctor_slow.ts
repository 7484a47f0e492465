import { checksum } from "../../../lib/install/manifest.ts";
import { assert, includes } from "../../support/assert.ts";
import { DENO_DIR } from "../../support/checkout.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";

const SETTINGS = ".claude/settings.json";
const LOCAL = ".claude/settings.local.json";
const KIT = ".claude/hooks/hooktalk";
const CUSTOM = ".claude/hooks/custom/mine.ts";

// Not through the CLI's own header, so that the entries' Deno can be missing or a stand-in.
async function doctor(repo: Repo) {
  const args = [Deno.execPath(), "run", "-A", "--no-config", `${KIT}/cli.mjs`, "doctor", "--json"];
  const { code, stdout, stderr } = await repo.run(args);
  assert.equal(stderr, "");
  const report = JSON.parse(stdout);
  const faults = report.findings.filter(({ level }) => level === "fault");
  assert.deepEqual([code, report.ok], faults.length > 0 ? [1, false] : [0, true]);
  for (const { fix } of report.findings) assert.ok(fix);
  return { ...report, faults };
}

function editSettings(repo: Repo, change: (settings) => unknown) {
  const settings = JSON.parse(repo.read(SETTINGS));
  change(settings);
  repo.write(SETTINGS, JSON.stringify(settings, null, 2));
}

function editFile(repo: Repo, name: string, from: string | RegExp, to: string) {
  const edited = repo.read(name).replace(from, to);
  assert.notEqual(edited, repo.read(name), `${from} is not in ${name}`);
  repo.write(name, edited);
}

async function customHook(repo: Repo, from: string, to: string) {
  await repo.cli("new", "PreToolUse", "mine");
  editFile(repo, CUSTOM, from, to);
}

Deno.test("a fresh install is healthy, names the trust step, and is left as it was", async () => {
  using repo = await Repo.installed();
  const before = repo.snapshot();
  const { code, stdout } = await repo.cli("doctor");
  assert.equal(code, 0, stdout);
  for (const part of ["0 faults", "trust the folder", "subfolder"]) includes(stdout, part);
  assert.deepEqual([repo.snapshot(), repo.exists(".hooktalk")], [before, false]);
});

Deno.test("only a real event counts as fired, and real state is untouched", async () => {
  using repo = await Repo.installed();
  await new Session(repo).bash("sudo ls");
  const [marker] = Object.keys(repo.snapshot(".hooktalk/state/fired"));
  repo.age(`.hooktalk/state/fired/${marker}`, 3.5 * 3_600_000);
  const before = repo.snapshot();
  const fired = (await doctor(repo)).hosts[0].hooks.filter(({ lastFired }) => lastFired);
  assert.deepEqual(fired.map(({ event }) => event), ["PreToolUse"]);
  assert.match((await repo.cli("doctor")).stdout, /PreToolUse .* last fired 3 hours ago/);
  assert.deepEqual(repo.snapshot(), before);
});

// Each is a cause, the check that must name it, and part of its message or fix.
const FAULTS: [string, string, string, (repo: Repo) => unknown][] = [
  ["no Deno", "deno", "npm install -g deno", (repo) => {
    repo.hideDeno();
    reseal(repo, "run.sh");
  }],
  ["an old Deno", "deno", "1.46.3", (repo) => repo.addProgram("deno", "echo deno 1.46.3")],
  ["a missing script", "script-missing", "stop.mjs", (repo) => repo.remove(`${KIT}/stop.mjs`)],
  ["an altered script", "script-altered", "stop.mjs", (repo) => {
    editFile(repo, `${KIT}/stop.mjs`, /$/, "// mine");
  }],
  ["a damaged manifest", "manifest", "install.ts", (repo) => {
    repo.write(`${KIT}/manifest.json`, '{"files": {}, "scripts": [1]}');
  }],
  ["no entry at all", "unregistered", "install.ts", (repo) => repo.remove(SETTINGS)],
  ["an unregistered event", "unregistered", "sync", (repo) => {
    editSettings(repo, ({ hooks }) => delete hooks.Stop);
  }],
  ["an event twice in a file", "duplicate", "sync", (repo) => {
    editSettings(repo, ({ hooks }) => hooks.Stop.push(hooks.Stop[0]));
  }],
  ["an event in two files", "duplicate", "sync", (repo) => {
    const { Stop } = JSON.parse(repo.read(SETTINGS)).hooks;
    repo.write(LOCAL, JSON.stringify({ hooks: { Stop } }));
  }],
  ["an edited matcher", "stale-entry", "sync", (repo) => {
    editSettings(repo, ({ hooks }) => hooks.PreToolUse[0].matcher = "Read");
  }],
  ["a comment in the settings", "settings", `${SETTINGS}:1:`, (repo) => {
    editFile(repo, SETTINGS, /^/, "// note\n");
  }],
  ["a malformed hook", "settings", "ignore this hook", (repo) => {
    editSettings(repo, ({ hooks }) => hooks.Stop.push({ command: "true" }));
  }],
  ["hooks off in the user's settings", "disabled", "disableAllHooks", (repo) => {
    repo.write(`${repo.home}/.claude/settings.json`, '{"disableAllHooks": true}');
  }],
  ["the off switch", "disabled", "unset", (repo) => repo.env.HOOKTALK_DISABLE = "1"],
  ["a misspelt config key", "config", '"gate"?', (repo) => repo.configure({ gait: {} })],
  ["a rule whose example fails", "rule-example", "npm ci", (repo) => {
    const rule = { id: "pnpm", command: "npm install", decision: "deny", reason: "Use pnpm." };
    repo.configure({ gate: { rules: [{ ...rule, examples: { match: ["npm ci"] } }] } });
  }],
  ["unwritable state", "data", "writable", (repo) => repo.write(".hooktalk", "")],
  ["a recent error", "errors", "not a JSON object", (repo) => new Session(repo).feed("Stop", "x")],
  ["a gate that runs and abstains", "gate", "sudo true", (repo) => {
    editFile(repo, `${KIT}/pre-tool-use.mjs`, /(?<=run: \[[^\]]*)findObjections\b/, "() => []");
    reseal(repo, "pre-tool-use.mjs");
  }],
  ["a custom hook's syntax error", "script-broken", `${CUSTOM}:3`, (repo) => {
    return customHook(repo, "const hook", "const = hook");
  }],
  ["a custom hook that throws", "trial", "my bug", (repo) => {
    return customHook(repo, "if (npm", 'throw new Error("my bug"); if (npm');
  }],
  ["a custom hook that prints while it loads", "trial", "other text", (repo) => {
    repo.write(".claude/hooks/custom/noisy.ts", 'console.log("hello");');
    return customHook(repo, "import", 'import "./noisy.ts";\nimport');
  }],
  ["a custom hook that never ends", "trial", "Timed out", async (repo) => {
    await customHook(
      repo,
      "async run({ tool }) {",
      "timeout: 0.5, async run({ tool }) { while (true);",
    );
    await repo.cli("sync");
  }],
  ["unreadable settings", "settings", "readable", (repo) => repo.write(`${LOCAL}/x`, "")],
  ["an unreadable log", "data", "readable", (repo) => {
    repo.write(".hooktalk/log/events.jsonl/x", "");
  }],
  ["a changed declaration", "stale-entry", "sync", (repo) => customHook(repo, "shell", "edit")],
  ["a deleted custom hook", "script-missing", "sync", async (repo) => {
    await repo.cli("new", "Stop", "mine");
    repo.remove(CUSTOM);
  }],
];

// Makes an edited file look as if it had been installed that way.
function reseal(repo: Repo, name: string) {
  const manifest = JSON.parse(repo.read(`${KIT}/manifest.json`));
  manifest.files[name] = checksum(repo.read(`${KIT}/${name}`));
  repo.write(`${KIT}/manifest.json`, JSON.stringify(manifest));
}

for (const [cause, check, part, damage] of FAULTS) {
  Deno.test(`doctor finds ${cause}, and nothing else`, async () => {
    using repo = await Repo.installed();
    await damage(repo);
    const { faults } = await doctor(repo);
    assert.deepEqual(faults.map((fault) => fault.check), [check], JSON.stringify(faults));
    includes(`${faults[0].message} ${faults[0].fix}`, part);
    if (part !== "sync") return;
    await repo.sh(faults[0].fix.replace("Run: ", ""));
    assert.deepEqual((await doctor(repo)).faults, []);
  });
}

Deno.test("a gate that is off, an old error, CRLF and a declared write are no faults", async () => {
  using repo = await Repo.installed();
  repo.configure({ gate: { builtin: { sudo: "off", push: "off", path: "off" } } });
  await customHook(
    repo,
    "async run({ tool }) {",
    'permissions: { write: ["out.txt"] }, async run({ tool }) { Deno.writeTextFileSync("out.txt", "");',
  );
  await repo.cli("sync");
  for (const [name, text] of Object.entries(repo.snapshot(".claude"))) {
    repo.write(`.claude/${name}`, text.replaceAll("\n", "\r\n"));
  }
  const at = new Date(Date.now() - 2 * 86_400_000).toISOString();
  const error = { version: 1, at, kind: "error", source: "Stop", message: "old" };
  repo.write(".hooktalk/log/events.jsonl", `${JSON.stringify(error)}\n`);
  const { findings } = await doctor(repo);
  assert.deepEqual(findings.map(({ level, check }) => [level, check]), [["warning", "errors"]]);
  assert.equal(repo.exists("out.txt"), false);
});

Deno.test("a Deno that only the shell finds, and scripts that git ignores, are warnings", async () => {
  using repo = await Repo.installed();
  repo.write(".gitignore", "hooks/\n");
  assert.deepEqual((await doctor(repo)).findings.map(({ check }) => check), ["deno", "ignored"]);
  await repo.cli("sync");
  assert.deepEqual((await doctor(repo)).findings.map(({ check }) => check), ["ignored"]);
});

Deno.test("an edited source install is healthy", async () => {
  using repo = await Repo.installed({ flags: ["--source"] });
  repo.env.DENO_DIR = DENO_DIR;
  editFile(repo, `${KIT}/hooks/stop.ts`, /^/, "// mine\n");
  const { code, stdout } = await repo.cli("doctor");
  assert.equal(code, 0, stdout);
});

Deno.test("other tools' entries are read and never run", async () => {
  using repo = await Repo.installed();
  repo.addStandIn("other-tool");
  const hooks = [{ type: "command", command: "other-tool" }];
  editSettings(repo, (settings) => {
    settings.hooks.Stop.push({ hooks });
    settings.hooks.PreToolUze = [{ hooks }];
  });
  const { faults } = await doctor(repo);
  assert.deepEqual(faults.map(({ fix }) => fix), ['Did you mean "PreToolUse"?']);
  assert.deepEqual(repo.ran(), []);
});
