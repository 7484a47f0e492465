import { realPathOf } from "./files.ts";

/** Runs an action with a new temporary folder, which is removed afterwards. */
export async function withTempFolder<T>(action: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = realPathOf(Deno.makeTempDirSync({ prefix: "hooktalk-" }))!;
  try {
    return await action(folder);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}
