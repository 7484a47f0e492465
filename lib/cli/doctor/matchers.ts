import { nearest, offerNames } from "../../base/text/nearest.ts";
import { oneLine } from "../../base/text/plain.ts";
import type { HostSetup } from "../../core/protocol/host_setup.ts";
import { isBrokenMatcher, matcherAccepts } from "../../dispatch/matcher.ts";
import { fault, type Finding, warning } from "./finding.ts";

/** What keeps the matcher of an event from matching. `place` says where it stands. */
export function checkMatcher(
  { label, toolNames }: HostSetup,
  event: string,
  matcher: string,
  place: string,
): Finding[] {
  if (matcher === "" || matcher === "*") return [];
  const subject = `${place}: The matcher "${oneLine(matcher, 80)}"`;
  const isAboutTools = /tool(use|$)|permission/i.test(event);
  const ruleTool = isAboutTools && /^(\w+)\(/.exec(matcher)?.[1];
  const isLive = (part: string) =>
    /mcp/i.test(part) || toolNames.some((tool) => matcherAccepts(part, tool));
  if (ruleTool && toolNames.includes(ruleTool) && !isLive(matcher)) {
    const fix = `A matcher sees only the tool's name. Write "${ruleTool}".`;
    return [fault("dead-matcher", `${subject} is a permission rule, and matches nothing.`, fix)];
  }
  if (isBrokenMatcher(matcher)) {
    const fix = 'Write names joined by "|", or a valid regular expression.';
    return [fault("dead-matcher", `${subject} is a broken pattern, and matches nothing.`, fix)];
  }
  if (!isAboutTools) return [];
  const parts = /^[\w\s|,-]+$/.test(matcher) ? matcher.match(/[\w-]+/g) ?? [] : [matcher];
  return parts.filter((part) => !isLive(part)).map((part) => {
    // Hosts add tools, so only a slip in the letter case is certain.
    const isSlip = nearest(part, toolNames)?.toLowerCase() === part.toLowerCase();
    const which = parts.length > 1 ? ` with "${part}"` : "";
    const message = `${subject} names no known tool of ${label}${which}.`;
    return (isSlip ? fault : warning)("dead-matcher", message, offerNames(part, toolNames));
  });
}
