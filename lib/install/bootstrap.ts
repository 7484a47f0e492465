// Starts the installer from wherever the kit is. It imports nothing: from a URL no dependency
// resolves, and in a package the other modules may have been turned into JavaScript.

const INSTALLER = "lib/install/run.ts";
// A server lists no folders, and `deno pack` leaves out deno.json. This file makes up for both.
const CONTENTS = "lib/install/contents.json";
const RELATIVE_IMPORT = /(\b(?:from|import)\s*\(?\s*")(\.\.?\/[\w./-]+)\.[jt]s"/g;
const ONLY_TYPES = "// This module holds only types, which the package leaves out.\nexport {};\n";
const FETCH_TIMEOUT_MS = 60_000;

/** Runs the installer of the kit at a folder's URL, with this process's arguments, and exits. */
export async function runInstaller(kit: URL): Promise<never> {
  if (kit.protocol === "file:" && await read(kit, "deno.json")) {
    await import(new URL(INSTALLER, kit).href);
  }
  const folder = Deno.makeTempDirSync({ prefix: "hooktalk-" });
  let code = 1;
  try {
    await copySources(kit, folder);
    const config = ["--no-lock", "--config", `${folder}/deno.json`];
    const args = ["run", "-q", "-A", ...config, `${folder}/${INSTALLER}`, ...Deno.args];
    const env = { DENO_NO_PACKAGE_JSON: "1" };
    ({ code } = await new Deno.Command(Deno.execPath(), { args, env }).spawn().status);
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    console.error(
      "%s",
      `Cannot get the kit: ${cause}\nNothing was written. Try again, or clone it.`,
    );
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
  Deno.exit(code);
}

// Copies each entry point, and all that it imports.
async function copySources(kit: URL, folder: string): Promise<void> {
  const { entries, imports } = JSON.parse(await need(kit, CONTENTS));
  const { version } = JSON.parse(await read(kit, "deno.json") ?? await need(kit, "package.json"));
  Deno.writeTextFileSync(`${folder}/deno.json`, JSON.stringify({ version, imports }));
  // A map's loop also visits what is added on the way, so reads start early and overlap.
  const texts = new Map((entries as string[]).map((path) => [path, sourceOf(kit, path)]));
  for (const [path, pending] of texts) {
    const text = await pending;
    if (text instanceof Error) throw text;
    Deno.mkdirSync(`${folder}/${path.replace(/[^/]*$/, "")}`, { recursive: true });
    // In a package, imports of the public modules lead to their JavaScript.
    Deno.writeTextFileSync(`${folder}/${path}`, text.replace(RELATIVE_IMPORT, '$1$2.ts"'));
    for (const [, , specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const next = new URL(`${specifier}.ts`, `file:///${path}`).pathname.slice(1);
      if (!texts.has(next)) texts.set(next, sourceOf(kit, next));
    }
  }
}

// A package holds the public modules as JavaScript, with their source in a source map.
async function sourceOf(kit: URL, path: string): Promise<string | Error> {
  try {
    const source = await read(kit, path);
    if (source !== undefined) return source;
    const built = await read(kit, path.replace(/\.ts$/, ".js"));
    const map = /^\/\/# sourceMappingURL=(data:\S+)\s*$/m.exec(built ?? "")?.[1];
    if (!map) return new Error(`${new URL(path, kit)} is missing`);
    return (await (await fetch(map)).json()).sourcesContent?.[0] ?? ONLY_TYPES;
  } catch (error) {
    return error as Error;
  }
}

async function need(kit: URL, path: string): Promise<string> {
  const text = await read(kit, path);
  if (text === undefined) throw new Error(`${new URL(path, kit)} is missing`);
  return text;
}

async function read(kit: URL, path: string): Promise<string | undefined> {
  const url = new URL(path, kit);
  if (url.protocol === "file:") {
    return await Deno.readTextFile(url).catch((error) => {
      if (error instanceof Deno.errors.NotFound) return undefined;
      throw error;
    });
  }
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  const text = await response.text();
  if (response.ok) return text;
  if (response.status !== 404) throw new Error(`${url} answered with status ${response.status}`);
}
