import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";

export { undoSection } from "./config.ts";

export function snapshotBeforeCall(_event: HookEvent, _project: Project): void {}
export function warnOfLostFiles(_event: HookEvent, _project: Project): void {}
export function removeOldSnapshots(_event: HookEvent, _project: Project): void {}
