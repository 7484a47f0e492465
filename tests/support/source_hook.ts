import { CHECKOUT, DENO_DIR } from "./checkout.ts";
import type { Repo } from "./repo.ts";

/**
 * Writes a hook against the public API, and returns a shell command that runs it.
 * `body` holds the fields of its `defineHook`; `prelude` runs at the top of the module.
 */
export function writeSourceHook(repo: Repo, name: string, body: string, prelude = "") {
  const path = `${repo.base}/${name}.ts`;
  const names =
    "ask, defineHook, deny, directive, escalate, guideSummary, inject, relay, relayIf, " +
    "runHook, silent, suggest";
  repo.write(
    path,
    `import { ${names} } from "${CHECKOUT}/lib/mod.ts";
${prelude}
await runHook(defineHook({ ${body} }));
`,
  );
  const flags = `-q -A --no-lock --config "${CHECKOUT}/deno.json"`;
  return `DENO_DIR="${DENO_DIR}" deno run ${flags} "${path}" 2>/dev/null`;
}
