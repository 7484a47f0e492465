import { truncate } from "../base/text/plain.ts";
import { CONTEXT_CAP } from "./effects.ts";

const PREVIEW = 2000;

/**
 * A context that is within the cap. A longer one goes to a file in `folder`, or in the temporary
 * folder, and the model gets its path and its start.
 */
export function fitContext(context: string, folder?: string): string {
  if (context.length <= CONTEXT_CAP) return context;
  const preview = truncate(context, PREVIEW);
  try {
    if (folder) Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const path = Deno.makeTempFileSync({ dir: folder, prefix: "hook-", suffix: ".txt" });
    Deno.writeTextFileSync(path, context);
    return `A hook's output is too long to show. It is in ${path} and begins:\n${preview}`;
  } catch {
    return `A hook's output is too long to show. It begins:\n${preview}`;
  }
}
