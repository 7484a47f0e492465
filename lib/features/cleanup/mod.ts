// Removes state that has gone stale.

export { cleanupSection } from "./config.ts";
export { removeStaleState } from "./stale_state.ts";
