// A host discards an answer that has any other text around it, and then runs the tool.

/** Sends what `console` would print on stdout to stderr instead. */
export function divertConsole(): void {
  const toStderr = (...values: unknown[]) => console.error(...values);
  const methods = ["log", "info", "debug", "dir", "dirxml", "table", "group", "groupCollapsed"];
  for (const name of [...methods, "count", "timeLog", "timeEnd", "clear"]) {
    Reflect.set(console, name, toStderr);
  }
}

/** Sends direct writes to stdout to stderr instead. Only the runner keeps the real stream. */
export function divertStdout(): void {
  Deno.stdout.writeSync = (bytes) => Deno.stderr.writeSync(bytes);
  Deno.stdout.write = (bytes) => Deno.stderr.write(bytes);
}
