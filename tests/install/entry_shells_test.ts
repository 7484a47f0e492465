// Entries are committed, so they meet whatever shell a teammate's host uses.

import { scriptOfCommand } from "../../lib/install/settings/entry_command.ts";
import { captured, installedForAll, SETTINGS } from "../hosts/host_session.ts";
import { assert, includes } from "../support/assert.ts";
import { commandsOf, readAnswer } from "../support/session.ts";
import { condaProgram } from "./conda.ts";

const LAUNCHER = ".claude/hooks/hooktalk/launch.sh";

Deno.test("in PowerShell every entry ends well, and the session's start says that hooks are off", async () => {
  using repo = await installedForAll();
  const pwsh = [await condaProgram("pwsh"), "-NoProfile", "-NonInteractive", "-Command"];
  const play = async (command: string, env = {}) => {
    const { code, stdout, stderr } = await repo.run([...pwsh, command], {
      env: { POWERSHELL_TELEMETRY_OPTOUT: "1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1", ...env },
    });
    assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
    return stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  };
  const entry = (host: string, event: string) => commandsOf(repo, event, SETTINGS[host])[0];
  for (const host of ["claude", "copilot"]) {
    assert.deepEqual(await play(entry(host, "PreToolUse")), []);
  }

  // PowerShell is slow to start, so one process runs them all, each as a script of its own.
  const all = Object.values(SETTINGS).flatMap((file) =>
    Object.keys(JSON.parse(repo.read(file)).hooks).flatMap((event) => commandsOf(repo, event, file))
  );
  all.forEach((command, at) => repo.write(`../entries/${at}.ps1`, command));
  const answers = await play(
    'dir ../entries | % { $global:LASTEXITCODE = 9; & $_; if ($LASTEXITCODE) { throw "$_" } }',
  );
  const told = answers.flatMap((answer) => answer.systemMessage ?? answer.message ?? []);
  assert.deepEqual(told.map((text) => text.includes("PowerShell")), [true, true, true, true]);

  repo.remove(SETTINGS.copilot);
  const [line] = await play(entry("claude", "SessionStart"), { COPILOT_PROJECT_DIR: repo.root });
  includes(line.message, "are off");
});

Deno.test("an old bash as sh runs the gate, and a missing or damaged launcher ends no shell", async () => {
  using repo = await installedForAll();
  const [gate] = commandsOf(repo, "PreToolUse");
  const stdin = JSON.stringify(
    captured("claude/PreToolUse.Bash", { tool_input: { command: "sudo ls" } }, repo),
  );
  const shells = [["/bin/sh"], [await condaProgram("bash"), "--posix"]];
  const answers = async (command: string) => {
    const runs = await Promise.all(
      shells.map((shell) => repo.run([...shell, "-c", command], { stdin })),
    );
    return runs.map(({ code, stdout }) => `${code} ${readAnswer(stdout).verdict ?? stdout}`);
  };
  assert.deepEqual(await answers(gate), ["0 deny", "0 deny"]);
  repo.write(LAUNCHER, "<<<<<<< HEAD\nif (\n");
  assert.deepEqual(await answers(gate), ["0 {}", "0 "]);
  for (const answer of await answers(commandsOf(repo, "SessionStart")[0])) {
    includes(answer, "are off");
  }
  repo.remove(LAUNCHER);
  assert.deepEqual(await answers(gate), ["0 {}", "0 {}"]);
  // This stands in for bash 3.2, in which `command` may not keep `.` from ending the shell.
  assert.deepEqual(await answers(gate.replace("command . ", ". ")), ["0 {}", "0 {}"]);
});

Deno.test("an entry of the first release is still the kit's, and still runs the gate", async () => {
  using repo = await installedForAll();
  const released =
    '{ cd -P "${CLAUDE_PROJECT_DIR:-.}"; until [ -d .claude/hooks/hooktalk ] || [ . -ef .. ]; ' +
    "do cd -P .. || break; done; command . ./.claude/hooks/hooktalk/launch.sh && " +
    "deno run -q --no-prompt --no-config -R -E --allow-write=.hooktalk " +
    '"$hooktalk_root/.claude/hooks/hooktalk/pre-tool-use.mjs" --provider claude; } ' +
    "2>/dev/null || printf %s '{}'";
  assert.equal(scriptOfCommand(released), ".claude/hooks/hooktalk/pre-tool-use.mjs");
  const stdin = JSON.stringify(
    captured("claude/PreToolUse.Bash", { tool_input: { command: "sudo ls" } }, repo),
  );
  assert.equal(readAnswer((await repo.sh(released, { stdin })).stdout).verdict, "deny");
});
