import { dirname, join } from "node:path";
import { assert } from "./support/assert.ts";
import { CHECKOUT, filesBelow } from "./support/checkout.ts";

// Each may import only from those before it. The API and the list of sections are files.
const LAYERS = [
  "base/",
  "shell/",
  "core/",
  "hosts/",
  "features/*/",
  "features/sections.ts",
  "mod.ts",
  "dispatch/",
  "install/",
  "cli/",
  "../hooks/",
]
  .map((start) => new RegExp(`^${start.replaceAll(".", "\\.").replace("*", "\\w+")}`));
const IMPORT =
  /^(?:import|export|\}).*? from "([^"]+)";$|^import "([^"]+)";$|\bimport\(\s*"([^"]+)"/gm;

const layerOf = (file: string) => LAYERS.findIndex((layer) => layer.test(file));
const featureOf = (file: string) => /^features\/(\w+)\//.exec(file)?.[1];

function importsIn(file: string, text: string) {
  const code = text.replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  return [...code.matchAll(IMPORT)].map(([, ...names]) => names.find(Boolean)!)
    .map((name) => name.startsWith(".") ? join(dirname(file), name).replace("../lib/", "") : name);
}

const modules = [
  ...filesBelow(`${CHECKOUT}/lib`),
  ...filesBelow(`${CHECKOUT}/hooks`).map((name) => `../hooks/${name}`),
]
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, text: Deno.readTextFileSync(`${CHECKOUT}/lib/${file}`) }))
  .map((module) => ({ ...module, imports: importsIn(module.file, module.text) }));

function importsWhere(test: (file: string, name: string) => unknown) {
  return modules.flatMap(({ file, imports }) =>
    [...new Set(imports)].filter((name) => test(file, name)).map((name) =>
      `${file} imports ${name}`
    )
  );
}

Deno.test("imports of every form are seen", () => {
  const text =
    'import { a } from "./a.ts";\nexport {\n  b,\n} from "../b.ts";\nimport "./c.ts";\nawait import(\n"./d.ts");';
  assert.deepEqual(importsIn("core/x.ts", text), ["core/a.ts", "b.ts", "core/c.ts", "core/d.ts"]);
});

Deno.test("the benchmarks and measuring scripts, which no test runs, import files that exist", () => {
  const files = new Set(
    ["lib", "tests"].flatMap((top) =>
      filesBelow(`${CHECKOUT}/${top}`).map((name) => `${top}/${name}`)
    ),
  );
  const scripts = [...files].filter((file) => /^tests\/(bench|accuracy)\/.*\.ts$/.test(file));
  const imports = scripts.flatMap((file) =>
    importsIn(file, Deno.readTextFileSync(`${CHECKOUT}/${file}`))
  );
  assert.ok(imports.includes("lib/hosts/list.ts"));
  assert.deepEqual(imports.filter((name) => name.endsWith(".ts") && !files.has(name)), []);
});

Deno.test("every module is in a layer, and imports from none above it", () => {
  assert.deepEqual(modules.map(({ file }) => file).filter((file) => layerOf(file) < 0), []);
  assert.deepEqual(
    importsWhere((file, name) => name.startsWith("..") || layerOf(name) > layerOf(file)),
    [],
  );
});

Deno.test("no feature imports another, and each is entered only through its mod.ts", () => {
  const crossesInto = (file: string, name: string) =>
    featureOf(name) && featureOf(name) !== featureOf(file);
  assert.deepEqual(importsWhere((file, name) => crossesInto(file, name) && featureOf(file)), []);
  assert.deepEqual(
    importsWhere((file, name) =>
      crossesInto(file, name) && name !== `features/${featureOf(name)}/mod.ts`
    ),
    [],
  );
});

Deno.test("a feature knows the hosts only through the door to their transcripts", () => {
  assert.deepEqual(
    importsWhere((file, name) =>
      featureOf(file) && name.startsWith("hosts/") && name !== "hosts/transcripts/mod.ts"
    ),
    [],
  );
});

Deno.test("the shell parser and the argument parser are each behind one module", () => {
  assert.deepEqual(importsWhere((_, name) => name === "unbash" || name === "node:util"), [
    "base/system/command.ts imports node:util",
    "shell/interpreter/syntax.ts imports unbash",
  ]);
});

Deno.test("programs are started in one place, but for the bootstrap, which can import nothing", () => {
  const starters = modules.filter(({ file, text }) =>
    !file.endsWith("/plugin.ts") && /new Deno\.Command|from "node:child_process"/.test(text)
  );
  assert.deepEqual(starters.map(({ file }) => file), [
    "base/process/kill_tree.ts",
    "base/process/run.ts",
    "install/bootstrap.ts",
  ]);
});

Deno.test("no static import leads in a circle, not even one of types", () => {
  const needs = new Map(
    modules.map(({ file, text }) => [file, importsIn(file, text.replace(/\bimport\(/g, "("))]),
  );
  const inCircles = [...needs.keys()].filter((file) => {
    const reached = new Set(needs.get(file));
    for (const next of reached) needs.get(next)?.forEach((name) => reached.add(name));
    return reached.has(file);
  });
  assert.deepEqual(inCircles, []);
});

Deno.test("core reads no section of the config by its name", () => {
  const readers = modules.filter(({ file, text }) =>
    file.startsWith("core/") && /\.sections(\.\w|\[")|\} = [^;\n]*\.sections;/.test(text)
  );
  assert.deepEqual(readers.map(({ file }) => file), []);
});
