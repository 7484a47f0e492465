// Snapshots of the checkout, and the way back to one.

export { undoSection } from "./config.ts";
export { removeOldSnapshots, snapshotBeforeCall, warnOfLostFiles } from "./hooks.ts";
