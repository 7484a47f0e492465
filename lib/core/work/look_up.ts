const LOOKS = new RegExp(
  "^(?:cd|pwd|echo|grep|rg|test|\\[|diff|cmp|which|command -v|ls|tree|cat|head|tail|nl|wc|sort|" +
    "stat|find|sed -n|git (?:grep|status|log|show|diff|blame))(?: |$)",
);

/** Whether a command line only looks something up. When it fails, that is an answer. */
export function isLookUp(command: string): boolean {
  const bare = command.slice(0, 2000).replace(/'[^']*'|"[^"]*"/g, "x").replace(/2>\S+/g, "");
  return !bare.includes(">") &&
    bare.split(/[&|;\n]+/).every((step) => LOOKS.test(step.trim() || "cd"));
}
