// Tells the user when the kit is degraded.

export { warnOfBrokenConfig } from "./broken_config.ts";
export { misplacedFiles, unignoredLocalConfig } from "./file_problems.ts";
export { dataProblem, reportHealth } from "./report.ts";
