// Tells the user when the kit is degraded.

export { warnOfBrokenConfig } from "./broken_config.ts";
export { misplacedFiles } from "./file_problems.ts";
export { dataProblem, reportHealth } from "./report.ts";
