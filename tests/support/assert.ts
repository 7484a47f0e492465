// The only module that names the assertion library.

import assert from "node:assert/strict";

export { assert };

export function includes(text: string | undefined, part: string) {
  assert.ok(text?.includes(part), `Expected to find ${JSON.stringify(part)} in:\n${text}`);
}

export function excludes(text: string | undefined, part: string) {
  assert.ok(text !== undefined, `Expected a text without ${JSON.stringify(part)}, and got none`);
  assert.ok(!text.includes(part), `Expected not to find ${JSON.stringify(part)} in:\n${text}`);
}

export function occurrences(text: string | undefined, part: string) {
  return (text ?? "").split(part).length - 1;
}
