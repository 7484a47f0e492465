import { cleanupSection } from "./cleanup/config.ts";
import type { Section } from "../core/config/section.ts";
import { contextSection } from "./context/config.ts";
import { gateSection } from "./gate/config.ts";
import { handoffSection } from "./handoff/config.ts";
import { journalSection } from "./journal/config.ts";
import { notifySection } from "./notify/config.ts";
import { remindersSection } from "./reminders/config.ts";

/** Every section of the config. */
export const CONFIG_SECTIONS: Section<object>[] = [
  gateSection,
  remindersSection,
  contextSection,
  handoffSection,
  journalSection,
  notifySection,
  cleanupSection,
];
