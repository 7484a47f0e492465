import type { Repo } from "./repo.ts";

// These two would report the test machine's disk and the test's own earlier sessions.
const QUIET = { disk: { enabled: false }, journal: { enabled: false } };

export function configureReminders(repo: Repo, reminders: object) {
  repo.configure({ reminders: { ...QUIET, ...reminders } });
}

/** The titles of the boxes in a text, in order. */
export function boxTitles(text: string) {
  return [...text.matchAll(/┌─ (.*?) ─/g)].map(([, title]) => title);
}

/** The boxes in a text. */
export function boxesIn(text: string) {
  return text.match(/┌─[^└]*└─+/g) ?? [];
}
