// Tells the user when the agent waits.

export { notifySection } from "./config.ts";
export { runNotifier } from "./notify.ts";
