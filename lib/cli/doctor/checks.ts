import type { Project } from "../../core/project/project.ts";
import type { Finding } from "./finding.ts";

export function checkChecks(_project: Project, _cli: string): Promise<Finding[]> {
  return Promise.resolve([]);
}
