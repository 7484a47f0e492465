import { secretAt } from "../../../core/project/secret_files.ts";
import { type Finding, showPath, type Surroundings } from "./finding.ts";

/** Objects to reading a file of secrets. */
export function checkSecrets(path: string, surroundings: Surroundings): Finding | undefined {
  const secret = secretAt(path, surroundings.places, surroundings.disk);
  if (!secret) return undefined;
  return {
    rule: "secrets",
    problem: `reads ${showPath(path, surroundings.places)}, which holds ${secret}. ` +
      "Read an example file instead, or ask the user for what you need to know.",
  };
}
