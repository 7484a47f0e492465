import process from "node:process";
import { createInterface } from "node:readline";
import { print, printError } from "../../base/system/terminal.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { Host } from "./types.ts";

function show(text: string, from: "model" | "notice"): void {
  (from === "model" ? print : printError)(text);
}

/** A host that sends the given prompts. Replies go to stdout and notices to stderr. */
export function headlessHost(prompts: readonly string[]): Host {
  const queue = [...prompts];
  return { show, nextPrompt: () => Promise.resolve(queue.shift()) };
}

/**
 * A host that reads prompts and approvals from the terminal, until "/exit" or the end of the input.
 * Dispose of it to release the terminal.
 */
export function interactiveHost(): Required<Host> & Disposable {
  // The terminal's own line editing keeps Ctrl-C a signal, also while a hook runs.
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  const close = () => reader.close();
  const ask = async (question: string, signal?: AbortSignal): Promise<string | undefined> => {
    signal?.throwIfAborted();
    if (process.stdin.isTTY) process.stderr.write(question);
    signal?.addEventListener("abort", close);
    const { value } = await lines.next();
    signal?.removeEventListener("abort", close);
    return value?.trim();
  };
  return {
    show,
    async nextPrompt(signal) {
      let line;
      do line = await ask("> ", signal); while (line === "");
      return line === "/exit" ? undefined : line;
    },
    async confirm({ name, input }, signal) {
      const question = `Allow ${oneLine(`${name} ${JSON.stringify(input)}`, Infinity)}? [y/N] `;
      return /^y(es)?$/i.test(await ask(question, signal) ?? "");
    },
    [Symbol.dispose]: close,
  };
}
