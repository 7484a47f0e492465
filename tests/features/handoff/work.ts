// Writes an agent's work into a session's transcript, as Claude Code would.

import type { Repo } from "../../support/repo.ts";
import type { Session } from "../../support/session.ts";

export function say(session: Session, content: string, promptSource = "typed") {
  session.record({ type: "user", promptSource, message: { role: "user", content } });
}

export function call(session: Session, name: string, input: object, id = crypto.randomUUID()) {
  const content = [{ type: "tool_use", id, name, input }];
  session.record({ type: "assistant", message: { role: "assistant", content } });
  return id;
}

export function finish(session: Session, id: string, content = "ok", is_error = false) {
  const result = { type: "tool_result", tool_use_id: id, content, is_error };
  session.record({ type: "user", message: { role: "user", content: [result] } });
}

export function ran(session: Session, command: string, error?: string) {
  finish(session, call(session, "Bash", { command }), error, error !== undefined);
}

export function edited(session: Session, name: string, error?: string) {
  const id = call(session, "Edit", { file_path: `${session.root}/${name}` });
  finish(session, id, error, error !== undefined);
}

/** A turn that is worth handing on. */
export function work(session: Session, goal: string) {
  say(session, goal);
  edited(session, "src/main.ts");
  session.reply(`Worked on: ${goal}`);
  return session;
}

export function handoffOf({ repo, id }: Session) {
  return repo.read(`.hooktalk/handoffs/${id}.md`);
}

export function projectOf(repo: Repo) {
  return { root: repo.root, kitRoot: repo.root, dataFolder: repo.path(".hooktalk") };
}
