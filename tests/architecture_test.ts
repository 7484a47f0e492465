import { dirname, join } from "node:path";
import { assert } from "./support/assert.ts";
import { CHECKOUT, filesBelow } from "./support/checkout.ts";

const LAYERS = [
  ["project", "config", "system", "text"],
  ["protocol", "delivery", "providers", "transcript"],
  ["gate", "reminders", "context", "handoff", "journal", "notify", "cleanup", "health"],
  ["install", "custom", "doctor", "simulate", "dispatch"],
  ["cli", "mod.ts"],
];

const layerOf = (file: string) =>
  LAYERS.findIndex((folders) => folders.includes(file.split("/")[0]));
const modules = filesBelow(`${CHECKOUT}/lib`).filter((file) => file.endsWith(".ts")).map((file) => {
  const text = Deno.readTextFileSync(`${CHECKOUT}/lib/${file}`).replace(/`[^`]*`/g, "");
  const imports = [...text.matchAll(/^(?:import|export|\}).*? from "([^"]+)";$/gm)]
    .map(([, name]) => name.startsWith(".") ? join(dirname(file), name) : name);
  return { file, imports };
});

function importsWhere(test: (file: string, name: string) => boolean) {
  return modules.flatMap(({ file, imports }) =>
    [...new Set(imports)].filter((name) => test(file, name)).map((name) =>
      `${file} imports ${name}`
    )
  );
}

Deno.test("every module is in a layer, and imports from none above it", () => {
  assert.deepEqual(modules.map(({ file }) => file).filter((file) => layerOf(file) < 0), []);
  assert.deepEqual(
    importsWhere((file, name) => name.startsWith("..") || layerOf(name) > layerOf(file)),
    [],
  );
});

Deno.test("no feature imports a provider", () => {
  assert.deepEqual(
    importsWhere((file, name) => layerOf(file) === 2 && name.startsWith("providers/")),
    [],
  );
});

Deno.test("the shell parser and the argument parser are each behind one module", () => {
  assert.deepEqual(importsWhere((_, name) => name === "unbash" || name === "node:util"), [
    "gate/shell/syntax.ts imports unbash",
    "system/command.ts imports node:util",
  ]);
});
