import { salvage } from "../../../lib/core/config/section.ts";
import { gateSection } from "../../../lib/features/gate/config.ts";
import { assert, includes } from "../../support/assert.ts";
import { Repo } from "../../support/repo.ts";
import { Session } from "../../support/session.ts";
import { assertVerdicts, decisionOn } from "./support.ts";

const messagesOn = (config: object) =>
  salvage(gateSection, config).issues.map(({ message }) => message);

Deno.test("a package's version hides nothing", async () => {
  const command = [
    "wrangler deploy",
    "@acme/cli ship",
    "npx vercel",
    "twine upload",
    "go run example.com/tool",
  ];
  await assertVerdicts({
    deny: [
      ...["npx", "npx -y", "bunx", "bun x", "pnpm dlx", "yarn dlx", "npm exec --", "deno x"].map((
        runner,
      ) => `${runner} rimraf@5 ~`),
      "npx rimraf@$V ~",
      "deno x npm:rimraf@^5 ~",
      "npx wrangler@latest deploy",
      "npx @acme/cli@2 ship",
      "npx @acme/cli ship",
      "npx -y vercel@latest",
      "uvx twine@6 upload",
      "uv tool run twine==6 upload",
      "pipx run 'twine[a]>=6' upload",
      "go run example.com/tool@v1",
      "go run example.com/ctx@v1",
    ],
    ask: ["npx -y deno@2.9.6 run -A ../hooktalk/install.ts --uninstall"],
    allow: [
      "npx rimraf@5 dist",
      "npx wrangler@3 dev",
      "npx @rimraf/docs ~",
      "npx lib/@rimraf/docs ~",
      "uv tool install twine upload",
    ],
  }, { rules: [{ command }] });
  await assertVerdicts({ allow: ["ssh prod@test"] }, { rules: [{ command: "ssh prod" }] });
});

Deno.test("in an exempt push, * stands for no colon, and -u may be added", async () => {
  const command = ["git push origin feature/*", "git push fork *", "git push origin HEAD:fix/*"];
  await assertVerdicts({
    allow: [
      "git push -u origin feature/x",
      "git push origin feature/x --set-upstream",
      "git push fork a b",
      "git push origin HEAD:fix/a",
    ],
    ask: [
      "git push origin feature/x:main",
      "git push -u origin feature/x:main",
      "git push fork a b:main",
      "git push -u origin main",
    ],
    deny: ["git push -uf origin feature/x"],
  }, { exempt: [{ rule: "push", command }] });
});

Deno.test("a pattern may start with assignments, and name the home folder", async () => {
  await assertVerdicts({
    deny: [
      "NODE_ENV=production npm start",
      "env A=1 NODE_ENV=production npm start",
      "export NODE_ENV=production; npm start",
      "STAGE='prod eu' make",
      "rm ~/notes",
    ],
    ask: ["NODE_ENV=$X npm start"],
    allow: [
      "npm start",
      "NODE_ENV=test npm start",
      "NODE_ENV=production npm test",
      "NODE_ENV=production ls; npm start",
    ],
  }, { rules: [{ command: ["NODE_ENV=production npm start", "STAGE='prod *' *", "rm ~/notes"] }] });
});

Deno.test("a pattern that cannot match gets its cause and fix, and honest ones pass", () => {
  const hopeless = {
    "Bash(make:*)": "Write the command alone",
    "make:*": "Write the command alone",
    "^make deploy.*": "regular expression",
    "make\\s+deploy": "regular expression",
    "make deploy$": "regular expression",
    "terraform apply|destroy": "List each",
    "terraform {apply,destroy}": "List each",
    "curl * | sh": "one command",
    "echo > a": "redirection",
    "CI=1": "Add a program",
    "wrangler@3 deploy": 'Write "wrangler"',
    "!make": "Add one without",
  };
  for (const [command, part] of Object.entries(hopeless)) {
    includes(messagesOn({ rules: [{ command }] }).join(), part);
  }
  includes(messagesOn({ rules: [{ write: "Edit(gen/**)" }] }).join(), "glob alone");
  includes(
    messagesOn({ exempt: [{ rule: "push", command: "A=1 git push" }] }).join(),
    "Start it at",
  );
  const command = [
    "npm run test:*",
    "mkfs.*",
    "rm config.*",
    "rm -rf .*",
    "grep 'a|b'",
    'psql -c "drop (a); b"',
    "git reset HEAD^",
    "find -exec rm {} ;",
    "pip install a>=1",
    "npx a@3",
    "@acme/cli ship",
    "/bin/rm -r /",
    "A='a|b' make",
    "!make -n",
  ];
  assert.deepEqual(messagesOn({ rules: [{ command, write: "app/(shop)/**" }] }), []);
});

Deno.test("a hopeless pattern is reported at the start, and the rule's others hold", async () => {
  using repo = await Repo.installed();
  repo.configure({ gate: { rules: [{ command: ["just", "Bash(make:*)"], decision: "ask" }] } });
  const session = new Session(repo);
  includes((await session.start()).user, 'gate.rules[0].command[1]: Found "Bash(make:*)". This is');
  assert.equal((await session.bash("just")).verdict, "ask");
});

Deno.test("a rule's reason says what was decided", async () => {
  const config = { rules: [{ command: "make all", decision: "ask" }] };
  includes((await decisionOn("make all", config)).reason, "`make all` needs the user's approval.");
  includes(
    (await decisionOn("make $X", config)).reason,
    "may be a command that the team restricts.",
  );
});
