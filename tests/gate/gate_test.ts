import { assert } from "../support/assert.ts";
import { Repo } from "../support/repo.ts";
import { Session } from "../support/session.ts";

const VERDICTS = {
  "./ctx status": "deny",
  "make && dist/ctx init": "deny",
  "echo $(/opt/bin/ctx --version)": "deny",
  "go run ./cmd/ctx init": "deny",
  "git push && sudo make install": "deny",
  "git -C web push": "ask",
  "echo 'unclosed": "ask",
  "ctx status": undefined,
  'git commit -m "no sudo, no git push, no ./ctx"': undefined,
};

Deno.test("the gate judges what would run, not the text", async () => {
  using repo = await Repo.installed();
  for (const [command, verdict] of Object.entries(VERDICTS)) {
    assert.equal((await new Session(repo).bash(command)).verdict, verdict, command);
  }
});
