import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { commandsOf, Session } from "../../support/session.ts";

const CUSTOM = ".claude/hooks/custom/mine.ts";

Deno.test("an error is a fault until the hook that hit it has run cleanly", async () => {
  using repo = await Repo.installed();
  await repo.cli("new", "PreToolUse", "mine");
  const bug = 'if (tool.command === "fail") throw new Error("my bug"); if (npm';
  repo.write(CUSTOM, repo.read(CUSTOM).replace("if (npm", bug));
  const session = new Session(repo);
  const entry = commandsOf(repo, "PreToolUse").find((command) => command.includes("mine.ts"));
  const fire = (command: string) =>
    session.feed(
      "PreToolUse",
      JSON.stringify(session.payload("PreToolUse", { tool_input: { command } })),
      entry,
    );
  const finding = async () =>
    JSON.parse((await repo.cli("doctor", "--json")).stdout).findings
      .find(({ check }) => check === "errors");

  await fire("ls");
  await fire("fail");
  // The gate shares the event, and its clean run says nothing about this hook.
  await session.bash("ls");
  assert.equal((await finding()).level, "fault");
  await fire("ls");
  const { level, message, fix } = await finding();
  includes(message, "in mine.ts: my bug");
  assert.equal(level, "warning");
  includes(fix, "has run cleanly since");
});
