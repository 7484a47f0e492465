// What `doctor` says of hand-made hooks, held against each real host.

import { fieldMeantBy, HOST_HABITS } from "../../lib/cli/doctor/host_habits.ts";
import { HOST_SETUPS } from "../../lib/hosts/setups.ts";
import { assert } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { bash } from "./support/anthropic_model.ts";
import { runClaude } from "./support/claude.ts";
import { codex } from "./support/codex.ts";
import { copilot } from "./support/copilot.ts";
import { gemini } from "./support/gemini.ts";
import { runHost } from "./support/host.ts";

const HOSTS = { codex, copilot, gemini };

for (const [name, { projectVariables, strays, guardEvents }] of Object.entries(HOST_HABITS)) {
  Deno.test(`${name} runs hand-made hooks as doctor says`, async () => {
    using repo = await Repo.empty();
    repo.addStandIn("note");
    repo.write("sub/file", "");
    const [before, after, prompt, stop] = name === "gemini"
      ? ["BeforeTool", "AfterTool", "BeforeAgent", "AfterAgent"]
      : ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop"];
    const note = `env >>'${repo.base}/env'; echo "$1 $PWD" >>'${repo.base}/starts'`;
    repo.addProgram(
      "guard",
      `${note}\ncase $1$(cat) in ${before}*"note two"*) echo No >&2; exit 2;;\n` +
        `${before}*"note one"* | ${prompt}* | ${stop}*) echo No >&2; exit 1;; esac`,
    );
    const hooks = [before, after, prompt, stop].map((event) => [
      event,
      [{ hooks: [{ type: "command", command: `guard ${event}` }] }],
    ]);
    const { settingsFile } = HOST_SETUPS.find((setup) => setup.name === name)!;
    repo.write(settingsFile, JSON.stringify({ hooks: Object.fromEntries(hooks) }));

    const host = HOSTS[name];
    const file = repo.path("sub/new.txt");
    // Codex runs a login shell, which has a PATH of its own.
    const program = name === "codex" ? `${repo.bin}/note` : "note";
    const commands = ["cd sub", ...["pass", "one", "two"].map((word) => `${program} ${word}`)];
    if (host) {
      const script = [...commands.map((command) => host.shell(command)), host.write(file, "x")];
      // Gemini CLI runs none of the repo's hooks when it starts in a subfolder.
      await runHost(host, repo, { script, cwd: name === "gemini" ? "." : "sub" });
    } else {
      const write = { tools: [{ name: "Write", input: { file_path: file, content: "x" } }] };
      await runClaude(repo, { script: [...commands.map((command) => bash(command)), write] });
    }

    const variables = [...new Set(repo.read("../env").match(/^\w+(?==)/gm))];
    assert.ok(repo.exists(file));
    assert.deepEqual(variables.filter(fieldMeantBy), []);
    assert.deepEqual(
      variables.filter((name) => name.endsWith("_PROJECT_DIR")).sort(),
      projectVariables.toSorted(),
    );
    // The prompt went through and the turn ended once, though both hooks exited 1.
    const starts = repo.read("../starts").trim().split("\n").map((line) => line.split(" "));
    assert.equal(starts.filter(([event]) => event === stop).length, 1);
    assert.deepEqual(
      repo.ran(),
      guardEvents.includes(before) ? ["note pass", "note one"] : ["note pass"],
    );
    assert.equal(starts.some(([, folder]) => folder !== repo.root), strays !== undefined);
  });
}
