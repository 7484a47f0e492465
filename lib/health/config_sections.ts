import { cleanupSection } from "../cleanup/config.ts";
import type { Section } from "../config/section.ts";
import { CONTINUITY_SECTIONS } from "../context/config.ts";
import { gateSection } from "../gate/config.ts";
import { remindersSection } from "../reminders/config.ts";

/** Every section of the config. */
export const CONFIG_SECTIONS: Section<object>[] = [
  gateSection,
  remindersSection,
  ...CONTINUITY_SECTIONS,
  cleanupSection,
];
