// Past sessions as Markdown.

export { exportAtEnd, exportAtStart } from "./auto_export.ts";
export { JOURNAL_FOLDER, unexportedSessions } from "./backlog.ts";
export { journalSection } from "./config.ts";
export { exportSession } from "./export.ts";
export { bodyOf, listPages, type Page } from "./page.ts";
export { localTime } from "./render.ts";
export { searchJournal } from "./search.ts";
