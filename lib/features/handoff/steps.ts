// A recorded command line, read just far enough to compare it with another.

const TOKEN = /&&|\|\||[;|\n]|(?:"(?:[^"\\]|\\[^])*"|'[^']*'|\\[^]|[^\s;|&"'\\]|&(?!&))+/g;
const QUOTED = /"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;

/** One command of a line. */
export interface Step {
  words: string[];
  /** The operator that follows it. Empty for the last. */
  then: string;
}

/** The commands of a line, without their quotes and redirections. */
export function stepsOf(line: string): Step[] {
  const steps: Step[] = [{ words: [], then: "" }];
  let isTarget = false;
  for (const token of line.replaceAll("\\\n", " ").match(TOKEN) ?? []) {
    const step = steps.at(-1)!;
    const redirection = /^[\d&]?[<>]+(.*)/.exec(token);
    if (/^(?:&&|\|\|?|[;\n])$/.test(token)) {
      step.then = token;
      steps.push({ words: [], then: "" });
    } else if (!redirection && !isTarget) step.words.push(token.replace(QUOTED, "$1$2"));
    isTarget = redirection?.[1] === "";
  }
  return steps.filter(({ words }) => words.length > 0);
}
