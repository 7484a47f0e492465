const fill = (piece: string) => piece.repeat(Math.floor(250_000 / piece.length));
const nest = (open: string, close: string, inside = "ls", depth = 5000) =>
  open.repeat(depth) + inside + close.repeat(depth);
const numbered = (count: number, piece: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => piece(n)).join("");

/** Lines that are built to take time or memory. */
export const HARD_LINES = {
  chain: `${fill("a && ")}b`,
  pipe: `${fill("a | ")}b`,
  list: fill("a\n"),
  arguments: `cat ${fill("a ")}`,
  removals: `rm -rf ${numbered(100_000, (n) => `d${n}/x `)}`,
  writes: numbered(40_000, (n) => `echo >.a/f${n}\n`),
  pushes: numbered(40_000, (n) => `git push o b${n}\n`),
  bundle: `git push -${fill("v")}`,
  path: `rm -rf ${fill("a/")}; cat ${"*/".repeat(9000)}`,
  stars: `rm -rf ${fill("/*")}x`,
  folders: fill("cd a;"),
  variables: numbered(80_000, (n) => `v${n}=1;`),
  doubling: `a=x;${"a=$a$a;".repeat(60)}`,
  branches: numbered(20_000, (n) => `t && v${n}=1;`),
  loops: nest("for i in 1 2 3 4; do ", "; done", "ls", 40),
  functions: `f0() { ls; };${numbered(40, (n) => `f${n + 1}() { f${n}; f${n}; };`)} f40`,
  definitions: numbered(60_000, (n) => `f${n}(){ a;};`),
  wrappers: `${fill("env ")}ls`,
  evals: `${fill("eval ")}ls`,
  substitutions: nest("echo $(", ")"),
  heavySubstitutions: nest("echo $(", ")", fill("a "), 250),
  heavyQuotes: nest('echo "${a:-', '}"', fill("a "), 250),
  conditions: nest("if a; then ", "; fi"),
  arithmetic: `echo $((${nest("(", ")", "1", 100_000)}))`,
  braces: `echo ${nest("{a,", "}", "b", 100_000)}`,
  openArithmetic: `echo ${fill("$((")}`,
  openQuotes: `echo ${fill('"$(')}`,
  hereDocuments: `cat ${fill("<<a ")}`,
  openBraces: `echo ${fill("{")}`,
  brackets: `echo ${fill("[")}`,
  spaces: `x='${fill(" ")}a'; read y <<<"$x"; echo "$(echo "$x")" | sh`,
  format: `printf '${"%s".repeat(1000)}x' ${fill("a ")} | sh`,
};
