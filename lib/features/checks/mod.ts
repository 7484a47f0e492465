import type { Project } from "../../core/project/project.ts";
import type { HookEvent } from "../../core/protocol/events.ts";

export { checksSection } from "./config.ts";

export function checkBeforeCall(_event: HookEvent, _project: Project): void {}
export function checkAfterEdit(_event: HookEvent, _project: Project): void {}
export function checkAtStop(_event: HookEvent, _project: Project): void {}
