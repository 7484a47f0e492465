import * as z from "zod/mini";
import { option, text } from "../config/fields.ts";
import type { Section } from "../config/section.ts";

/** What a built-in rule does when it matches. */
export type Setting = "deny" | "ask" | "off";

/** The `gate` section of the config. */
export interface GateConfig {
  pathTools?: string[];
  builtin?: { path?: Setting; sudo?: Setting; push?: Setting };
}

/** The schema of the `gate` section. */
export const gateSection: Section<GateConfig> = {
  name: "gate",
  schema() {
    const setting = z.enum(["deny", "ask", "off"]);
    return z.strictObject({
      pathTools: option(z.array(text()), 'Tools that must be run from PATH. Default ["ctx"].'),
      builtin: option(
        z.strictObject({
          path: option(setting, 'Running one of pathTools by a path. Default "deny".'),
          sudo: option(setting, 'Running as another user. Default "deny".'),
          push: option(setting, 'git push. Default "ask".'),
        }),
        "What each built-in rule does.",
      ),
    });
  },
};
