import type { Section } from "../core/config/section.ts";
import { cleanupSection } from "./cleanup/mod.ts";
import { contextSection } from "./context/mod.ts";
import { gateSection } from "./gate/mod.ts";
import { handoffSection } from "./handoff/mod.ts";
import { journalSection } from "./journal/mod.ts";
import { notifySection } from "./notify/mod.ts";
import { remindersSection } from "./reminders/mod.ts";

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
