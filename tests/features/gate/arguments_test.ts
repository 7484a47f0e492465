// Arguments that look like secrets or commands and are not, and filters that hide real ones.

import { assertVerdicts } from "./support.ts";

Deno.test("a pattern, a query or an option's value is not a file", async () => {
  await assertVerdicts({
    allow: [
      "rg --max-depth 2 .env",
      "rg -M 200 -j 4 '\\.env' src",
      "rg --color never --sort path .env src",
      "git log -p --author .env",
      "awk '{print}' file=.env a.txt",
      "jq --slurpfile a b.json .config.env a.json",
      "jq .a --arg file .env a.json",
      "jq -e .config.env a.json",
      "yq e .services.web.env compose.yaml",
      "yq eval-all -I 2 .jobs.build.env ci.yml",
    ],
    ask: ["yq e -i .a=1 .claude/settings.json"],
    deny: [
      "rg --max-depth 2 --color never KEY .env",
      "awk 'n=1' .env",
      "awk -f show.awk n=1 .env",
      "jq -n --rawfile text .env '$text'",
      "jq --arg a b -R . .env",
      "jq -e . ~/.docker/config.json",
      "yq e . ~/.kube/config",
    ],
  });
});

Deno.test("a search that is narrowed to secrets reads them", async () => {
  await assertVerdicts({
    allow: ["rg KEY -g '*.{ts,tsx}'", "rg KEY -g '!*.{env,pem}'", "rg KEY -g '*.env.example'"],
    deny: [
      "rg KEY -g '.env{,.local}'",
      "rg KEY -g '*.{ts,pem}'",
      "rg KEY -g '{src/*.ts,**/.env}'",
      "grep -r KEY --include='*.env*' .",
      "grep -r KEY --include='*.env.*' .",
    ],
  });
});

Deno.test("a project's .azure folder holds pipelines, and the one at home credentials", async () => {
  await assertVerdicts({
    allow: ["cat .azure/pipelines/build.yml", "grep -r pool .azure"],
    deny: ["cat ~/.azure/msal_token_cache.json", "cat .azure/dev/.env"],
  });
});

Deno.test("what printf quotes with %q stays one word in a shell", async () => {
  await assertVerdicts({
    allow: [
      `bash -c "git commit -m $(printf %q "don't; sudo id")"`,
      `printf -v text %q 'a && git push'; eval "echo $text"`,
    ],
    deny: [`bash -c "$(printf '%q ' git reset --hard)"`, `eval "rm -rf $(printf %q ~/'a b')"`],
  });
});
