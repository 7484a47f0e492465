import { describeDuration, MINUTE } from "../../base/text/duration.ts";
import { blockQuote, codeSpan, inertLine, inertMarkdown } from "../../base/text/markdown.ts";
import { count, oneLine } from "../../base/text/plain.ts";
import { leadingRequest } from "../../core/work/effort.ts";
import type { PageFacts } from "./page.ts";
import type { Scene, Step, Story } from "./story.ts";

/** A time as the user's own clock showed it: "2026-03-14 09:26". */
export function localTime(time: number | string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "undated";
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  return shifted.toISOString().slice(0, 16).replace("T", " ");
}

/** What the list of sessions shows of a story. Undefined if nobody typed anything in it. */
export function factsOf(story: Story, host: string): PageFacts | undefined {
  const goal = leadingRequest(story.effort);
  if (!goal) return undefined;
  const iso = (time?: number) => time ? new Date(time).toISOString() : "";
  return {
    title: oneLine(goal.text, 80),
    host,
    started: iso(story.started),
    updated: iso(story.updated),
    branch: story.branches.at(-1) ?? "",
    prompts: story.scenes.filter(({ kind }) => kind === "prompt").length,
  };
}

/** A story as Markdown. `hostLabel` is the host's name for people. */
export function renderStory(story: Story, facts: PageFacts, hostLabel: string): string {
  const { scenes, branches, started = 0, updated = 0 } = story;
  const byline = [
    localTime(facts.started),
    updated - started >= MINUTE && describeDuration(updated - started),
    branches.length > 0 && `branch ${branches.map(codeSpan).join(", ")}`,
    hostLabel,
    count(facts.prompts, "prompt"),
  ];
  const files = new Set(
    scenes.flatMap((scene) => scene.kind === "step" && scene.outcome === "ok" ? scene.changes : []),
  );
  const parts = [`# ${inertLine(facts.title)}\n\n${byline.filter(Boolean).join(" · ")}`];
  if (files.size > 0) {
    parts.push(
      "\n\n## Files changed\n",
      ...[...files].sort().map((file) => `\n- ${codeSpan(file)}`),
    );
  }
  let isAgentsTurn = false;
  for (const [at, scene] of scenes.entries()) {
    if (scene.kind === "prompt") isAgentsTurn = false;
    else if (!isAgentsTurn && (scene.kind === "reply" || scene.kind === "step")) {
      parts.push("\n\n## Agent");
      isAgentsTurn = true;
    }
    const isInList = scene.kind === "step" && scenes[at - 1]?.kind === "step";
    parts.push(isInList ? "\n" : "\n\n", renderScene(scene, started));
  }
  return `${parts.join("")}\n`;
}

function renderScene(scene: Scene, started: number): string {
  switch (scene.kind) {
    case "prompt": {
      // The day is named only when it is not the one on which the session began.
      const time = scene.at && localTime(scene.at).replace(localTime(started).slice(0, 11), "");
      return `## You${time ? ` · ${time}` : ""}\n\n${blockQuote(scene.text)}`;
    }
    case "reply":
      return inertMarkdown(scene.text);
    case "step":
      return renderStep(scene);
    case "subagent":
      return `*A subagent reported:*\n\n${blockQuote(scene.text)}`;
    case "summary":
      return `*The summary that the agent went on with:*\n\n${blockQuote(scene.text)}`;
    case "error":
      return `*The turn failed:* ${inertLine(oneLine(scene.text, 300))}`;
    case "compaction":
      return "*The context was compacted.*";
    case "interrupt":
      return "*You interrupted the agent.*";
  }
}

function renderStep({ tool, subject, outcome, output }: Step): string {
  const name = /^[\w.-]+$/.test(tool) ? `**${tool}**` : codeSpan(tool);
  const verdict = outcome && outcome !== "ok" &&
    `— ${outcome}${output ? `: ${codeSpan(output)}` : ""}`;
  return ["-", name, subject && codeSpan(subject), verdict].filter(Boolean).join(" ");
}
