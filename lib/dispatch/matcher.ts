const NAME_LIST = /^[\w\s|,-]+$/;

/** The names that a tool answers to. */
export function aliasesOf(name: string): string[] {
  return name === "Agent" ? [name, "Task"] : [name];
}

/** Whether a matcher selects a subject: a list of exact names, or else an unanchored pattern. */
export function matcherAccepts(matcher: string | undefined, subject: string): boolean {
  if (!matcher || matcher === "*") return true;
  const names = aliasesOf(subject);
  if (NAME_LIST.test(matcher)) return matcher.split(/[|,]/).some((it) => names.includes(it.trim()));
  return !isBrokenMatcher(matcher) && names.some((name) => new RegExp(matcher).test(name));
}

/** Whether a matcher is a pattern that does not compile, and so selects nothing. */
export function isBrokenMatcher(matcher: string): boolean {
  try {
    return matcher !== "*" && !new RegExp(matcher);
  } catch {
    return true;
  }
}
