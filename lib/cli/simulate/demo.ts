import type { Scenario } from "./scenario.ts";

/** The built-in scenario. It fires all twelve events, and shows a relay, a deny and a handoff. */
export const DEMO: Scenario = {
  earlierSessions: 1,
  steps: [
    { prompt: "Add a /health route to the server" },
    { run: "sudo npm install -g express" },
    { edit: "src/server.ts", content: 'app.get("/health", ok);' },
    { subagent: "Explore", steps: [{ reply: "No test covers /health yet." }] },
    { reply: "The route is in. It still needs a test." },
    { prompt: "Write that test" },
    { compact: "auto" },
    { fail: "rate_limit" },
  ],
};
