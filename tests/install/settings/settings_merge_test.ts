import fc from "fast-check";
import { parse } from "jsonc-parser";
import { claudeSetup } from "../../../lib/hosts/claude/setup.ts";
import { entryFor } from "../../../lib/install/settings/entry_command.ts";
import {
  mergeEntries,
  ownEntries,
  parseSettings,
} from "../../../lib/install/settings/settings_merge.ts";
import { assert, includes } from "../../support/assert.ts";

function entries(timeout = 10, events = ["SessionStart", "PreToolUse", "Stop"]) {
  return events.map((event) =>
    entryFor(
      { file: `.claude/hooks/hooktalk/${event}.mjs`, declaration: { event, timeout } },
      claudeSetup,
    )!
  );
}

const group = fc.record({
  matcher: fc.string(),
  hooks: fc.array(fc.record({ type: fc.constant("command"), command: fc.string() }), {
    maxLength: 2,
  }),
}, { requiredKeys: ["hooks"] });
const hooks = fc.dictionary(
  fc.constantFrom("Stop", "PreToolUse", "Setup"),
  fc.array(group, { maxLength: 2 }),
);
const settings = fc.record({ a: fc.jsonValue({ maxDepth: 2 }), hooks, z: fc.string() }, {
  requiredKeys: [],
});
const settingsText = fc.tuple(
  settings,
  fc.constantFrom("", "  ", "    ", "\t"),
  fc.constantFrom("\n", "\r\n"),
  fc.constantFrom("", "\ufeff"),
  fc.constantFrom("", "\n", "\n\n"),
  fc.constantFrom("", " ", "\n  "),
).map(([value, indent, eol, bom, end, gap]) =>
  bom +
  (JSON.stringify(value, null, indent).replace(/(?<=[\]}"]: ?[[{]|^\{)(?=[\]}](,|\}|$))/gm, gap) +
    end)
    .replaceAll("\n", eol)
).filter((text) => {
  try {
    return JSON.parse(text.trim());
  } catch {
    return false;
  }
});
const anyText = fc.oneof(
  { weight: 20, arbitrary: settingsText },
  fc.constantFrom(undefined, "", "\n", "\ufeff"),
);
const SEEDED = { seed: 2026, numRuns: 300 };

Deno.test("install, upgrade and uninstall give back the same bytes", () => {
  fc.assert(
    fc.property(anyText, (before) => {
      const installed = mergeEntries(before, entries(), undefined);
      const upgraded = mergeEntries(
        installed.text,
        entries(20, ["Stop", "SessionEnd"]),
        installed.origin,
      );
      assert.equal(mergeEntries(installed.text, [], installed.origin).text, before);
      assert.equal(mergeEntries(upgraded.text, [], upgraded.origin).text, before);
    }),
    SEEDED,
  );
});

Deno.test("an install adds strict JSON after what was there, and a second one nothing", () => {
  fc.assert(
    fc.property(anyText, (before) => {
      const { text, origin } = mergeEntries(before, entries(), undefined);
      const expected = JSON.parse(before?.trim() || "{}");
      for (const { event, matcher, handler } of entries()) {
        ((expected.hooks ??= {})[event] ??= []).push({ matcher, hooks: [handler] });
      }
      assert.equal(JSON.stringify(JSON.parse(text!.trim())), JSON.stringify(expected));
      if (before?.includes("\r\n")) assert.doesNotMatch(text!, /[^\r]\n/);
      assert.equal(mergeEntries(text, entries(), origin).text, text);
    }),
    SEEDED,
  );
});

Deno.test("new entries follow the file's indentation", () => {
  const { text } = mergeEntries('{\n\t"model": "opus"\n}\n', entries(), undefined);
  assert.equal(text, `${JSON.stringify(JSON.parse(text!), null, "\t")}\n`);
});

Deno.test("an upgrade keeps each entry's position, and a hook that was added to its group", () => {
  const settings = parseSettings(mergeEntries(undefined, entries(), undefined).text);
  const foreign = { type: "command", command: ".claude/hooks/hooktalk/cli.mjs journal export" };
  settings.hooks.Stop[0].hooks.push(foreign);
  settings.hooks.PreToolUse.push({ hooks: [foreign] });

  const { text } = mergeEntries(JSON.stringify(settings, null, 2), entries(20), undefined);
  const places = ownEntries(text).map((
    { group, index, handler },
  ) => [group, index, handler.timeout]);
  assert.deepEqual(places, [[0, 0, 20], [0, 0, 20], [0, 0, 20]]);
  assert.deepEqual(JSON.parse(mergeEntries(text, [], undefined).text!), {
    hooks: { PreToolUse: [{ hooks: [foreign] }], Stop: [{ hooks: [foreign] }] },
  });
});

Deno.test("comments stay, for a host that allows them", () => {
  const before = '{\n  // why\n  "hooks": { /* none, yet */ }, // a, b\n  "a": 1 // last\n}\n';
  const { text, origin } = mergeEntries(before, entries(), undefined);
  const errors = [];
  parse(text!, errors);
  assert.deepEqual([errors, ownEntries(text).length], [[], 3]);
  includes(text, "/* none, yet */");
  assert.equal(mergeEntries(text, [], origin).text, before);
});
