import { columns, print } from "../../base/system/terminal.ts";
import { oneLine } from "../../base/text/plain.ts";
import { type Check, occasionsOf } from "../../features/checks/mod.ts";

/** Prints checks, one in a line. */
export function printChecks(checks: Check[]): void {
  const rows = checks.map((check) =>
    [
      check.id,
      occasionsOf(check).join(", "),
      check.run + (check.cwd ? ` (in ${check.cwd})` : ""),
      [check.files ?? "any"].flat().join(" "),
    ].map((cell) => oneLine(cell, Infinity))
  );
  for (const line of columns([["Check", "On", "Command", "Files"], ...rows])) print(line);
}
