import { readConfig } from "../config/read.ts";
import { NOTES_FOLDER } from "../project/layout.ts";
import type { Project } from "../project/project.ts";
import type { HookEvent } from "../protocol/events.ts";
import { type Inject, inject } from "../protocol/patterns.ts";
import { listFolder, realPathOf, statOf } from "../system/files.ts";
import { isWithin } from "../system/paths.ts";
import { readUserText } from "../system/user_text.ts";
import { contextSection } from "./config.ts";

const CHARACTERS_PER_TOKEN = 4;
const ROOM_FOR_OMISSIONS = 500;

/** Gives the agent the team's notes, and names those that do not fit. */
export function injectContext(event: HookEvent, project: Project): Inject | undefined {
  const { budgetTokens = 4000 } = readConfig(project, contextSection);
  const limit = Math.min(budgetTokens * CHARACTERS_PER_TOKEN, event.contextLimit);
  const root = realPathOf(project.root) ?? project.root;
  let packet = "";
  const omitted: string[] = [];
  for (const { name } of listFolder(`${root}/${NOTES_FOLDER}`)) {
    const note = `${NOTES_FOLDER}/${name}`;
    const path = realPathOf(`${root}/${note}`);
    if (!/\.md$/i.test(name) || !path || !isWithin(root, path) || !statOf(path)?.isFile) continue;
    const section = `\n\n## ${note}\n\n${readUserText(path)?.trim()}`;
    if (packet.length + section.length <= limit - ROOM_FOR_OMISSIONS) packet += section;
    else omitted.push(note);
  }
  if (omitted.length > 0) {
    packet += `\n\nLeft out for size; read when needed: ${omitted.join(", ")}`;
  }
  return packet
    ? inject(`Project notes, from hooktalk (this project's hook kit).${packet}`)
    : undefined;
}
