import { readText } from "../../base/system/files.ts";
import type { Project } from "../../core/project/project.ts";
import type { TranscriptFile } from "../../core/protocol/transcript.ts";
import { writeData } from "../../core/state/data.ts";
import { foldersEver } from "../../core/state/former_folders.ts";
import { bookmarkAt, formatOf, readTranscript, stillHolds } from "../../hosts/transcripts/mod.ts";
import { JOURNAL_FOLDER, journalName } from "./backlog.ts";
import { frontMatter, readPage } from "./page.ts";
import { factsOf, renderStory } from "./render.ts";
import { storyOf } from "./story.ts";

/** What an export did. "empty" is a session in which nobody typed anything. */
export type Outcome = "new" | "updated" | "unchanged" | "empty";

/** Writes a session's journal file, unless it has one and its transcript tells nothing new. */
export function exportSession(project: Project, file: TranscriptFile): Outcome {
  const name = journalName(file);
  const page = readPage(project, name);
  const isIntact = page.prompts > 0 && stillHolds(file.path, page.bookmark);
  if (isIntact && !readTranscript(file, { ...page.bookmark }).some(() => true)) return "unchanged";

  const cursor = { offset: 0 };
  const story = storyOf(readTranscript(file, cursor), foldersEver(project));
  const facts = factsOf(story, file.host);
  if (!facts) return "empty";
  const earlier = readText(page.path);
  // A transcript that was rewritten may have lost turns of which the journal has the only copy.
  if (earlier && !isIntact && (facts.prompts < page.prompts || facts.title !== page.title)) {
    writeData(project, `${JOURNAL_FOLDER}/${page.id}.earlier-${page.bookmark.offset}.md`, earlier);
  }
  const body = renderStory(story, facts, formatOf(file.host)?.label ?? file.host);
  const text = frontMatter(facts, bookmarkAt(file.path, cursor.offset)) + body;
  writeData(project, `${JOURNAL_FOLDER}/${name}`, text);
  return earlier === undefined ? "new" : "updated";
}
