// Which failed commands are worth handing on, and which later command shows that one is fixed.

// These fail to say "no", which is an answer and not a problem.
const QUESTION =
  /^(?:cd \S+ && )?(?:grep|rg|git grep|test|\[|diff|cmp|which|command -v|ls|cat|stat|find) [^;&]*$/;

function stepsOf(command: string): string[] {
  return command.replaceAll("2>&1", "").split("&&").map((step) => step.trim());
}

/** Whether a command only looks something up. */
export function isQuestion(command: string): boolean {
  return QUESTION.test(stepsOf(command).join(" && ").replace(/ ?2>\/dev\/null/g, ""));
}

/**
 * Whether `command` runs every step of `earlier`, so that its outcome is the newer word on it.
 * A step that is piped into another is a different step, since the pipe hides its exit code.
 */
export function covers(command: string, earlier: string): boolean {
  const steps = stepsOf(command);
  return stepsOf(earlier).every((step) => steps.includes(step));
}
