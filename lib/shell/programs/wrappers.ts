import { parseOptions } from "./options.ts";
import { type Launch, lookUp, type Run } from "./run.ts";

/** How a program that runs another one reads its own arguments. */
interface Wrapper {
  /** Its options that take a value, and those that the other fields name. */
  spec?: string;
  /** How many operands of its own come before the command. */
  skip?: number;
  /** The argument after which the command starts. */
  after?: RegExp;
  /** The option that names a folder to run in. */
  cwd?: string;
  /** The option whose value is a shell script. */
  script?: string;
  /** Options with which it runs nothing. */
  inert?: string[];
  /** Its operands are not a command's words, but one script between them or a script each. */
  operands?: "joined" | "scripts" | "none";
  /** Its command is a package, which may have a version. */
  isPackage?: true;
}

const NODE_RUNNER: Wrapper = {
  spec: "p|package= c|call= w|workspace= prefix= filter=",
  script: "c",
  isPackage: true,
};

// A key such as "uv:run" is a program with its subcommand.
const WRAPPERS: Record<string, Wrapper> = {
  "nohup setsid builtin busybox chronic unbuffer cross-env torsocks entr nocorrect noglob": {},
  "bundle:exec poetry:run pipenv:run pdm:run rbenv:exec pyenv:exec asdf:exec python:-m python3:-m":
    {},
  "npx bunx pnpx npm:exec npm:x pnpm:exec pnpm:dlx yarn:exec yarn:dlx": NODE_RUNNER,
  "bun:x deno:x corepack": NODE_RUNNER,
  env: { spec: "u|unset= C|chdir= S|split-string= a|argv0= P=", cwd: "C", script: "S" },
  command: { inert: ["v", "V"] },
  exec: { spec: "a=" },
  "time gtime": { spec: "f|format= o|output=" },
  "timeout gtimeout": { spec: "k|kill-after= s|signal=", skip: 1 },
  nice: { spec: "n|adjustment=" },
  ionice: { spec: "c|class= n|classdata=", inert: ["p"] },
  "chrt taskset": { skip: 1, inert: ["p"] },
  "chroot direnv:exec faketime gosu": { skip: 1 },
  "fakeroot unshare setpriv firejail systemd-run arch": {},
  screen: { spec: "S= t= c=", inert: ["X", "r", "l"] },
  "tmux:new tmux:new-session tmux:new-window tmux:split-window": {
    spec: "s= n= t= c= e= x= y=",
    cwd: "c",
    operands: "joined",
  },
  "mise:exec mise:x devbox:run": { after: /^--$/ },
  "nix:develop nix:shell": { after: /^(-c|--command)$/ },
  stdbuf: { spec: "i|input= o|output= e|error=" },
  caffeinate: { spec: "t= w=" },
  "strace ltrace": { spec: "e= o= p= s= u= E= P=" },
  "valgrind proxychains proxychains4": { spec: "f=" },
  "xvfb-run": { spec: "s|server-args= n|server-num= e|error-file= f|auth-file=" },
  flock: { spec: "w|wait|timeout= E|conflict-exit-code= c|command=", skip: 1, script: "c" },
  watch: { spec: "n|interval= d?", operands: "joined" },
  hyperfine: {
    spec: "w|warmup= r|runs= p|prepare= n|command-name= export-json= export-markdown=",
    script: "p",
    operands: "scripts",
  },
  concurrently: { spec: "n|names= c|prefix-colors= p|prefix=", operands: "scripts" },
  "su runuser script": { spec: "c|command= s|shell= u|user=", script: "c", operands: "none" },
  "nix-shell": { spec: "run|command=", script: "run", operands: "none" },
  "sudo doas pkexec run0": {
    spec:
      "u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= T= U= r|role= t|type=",
    cwd: "D",
    inert: ["l", "e"],
  },
  "uv:run uvx pipx:run": {
    spec: "with= from= p|python= project= directory= extra= group= package= env-file= spec=",
    cwd: "directory",
    isPackage: true,
  },
  "conda:run mamba:run micromamba:run": { spec: "n|name= p|prefix= cwd=", cwd: "cwd" },
  "dotenv dotenvx:run op:run doppler:run": { spec: "e= f= v= env-file=" },
};

/** A package's name alone, from `a@5`, `npm:@scope/a@next`, `host/a@v1` or `a[extra]==1`. */
export function withoutVersion(word: string): string {
  return /^(?:npm:)?(@?\w[\w./-]*)(?:$|(?<!\/)[@[<>]|[=~!]=)/.exec(word)?.[1] ?? word;
}

/** What a wrapper such as `env` or `timeout` starts. Undefined if the program is no wrapper. */
export function wrappedBy({ name, args }: Run): Launch[] | undefined {
  if (name === "uv" && args[0] === "tool" && args[1] === "run") args = args.slice(1);
  // Options may come before the subcommand, as in `pnpm --filter web exec`.
  const subcommand = args.slice(0, args[0]?.[0] === "-" ? 4 : 1).findIndex((arg) =>
    lookUp(WRAPPERS, `${name}:${arg}`)
  );
  const wrapper = lookUp(WRAPPERS, subcommand < 0 ? name : `${name}:${args[subcommand]}`);
  if (!wrapper) return undefined;
  const { spec, skip = 0, inert = [], operands: form } = wrapper;
  const own = args.slice(
    Math.max(subcommand + 1, args.findIndex((arg) => wrapper.after?.test(arg)) + 1),
  );
  const options = parseOptions(
    own,
    spec,
    form === "none" || form === "scripts" ? undefined : "first",
  );
  if (options.has(...inert, "help", "version")) return [];

  const words = options.operands.slice(skip);
  const env: [string, string][] = [];
  let start = 0;
  for (; /^(\w+=(?!=)|--?$)/.test(words[start] ?? ""); start++) {
    const [variable, ...value] = words[start].split("=");
    env.push([variable, value.join("=")]);
  }
  const command = words.slice(start);
  if (wrapper.isPackage && command[0]) command[0] = withoutVersion(command[0]);
  const common = { cwd: options.value(wrapper.cwd ?? ""), env };
  const scripts = options.values(wrapper.script ?? "");
  // `flock` takes its script after the lock file, and `env -S` adds the operands to it.
  if (name === "flock" && /^(-c|--command)$/.test(command[0])) {
    return [{ script: command[1] ?? "" }];
  }
  if (!form && scripts.length > 0) {
    return [{ ...common, script: [...scripts, ...command].join(" ") }];
  }
  if (!form) {
    return [{ ...common, words: command, inShell: name === "command" || name === "builtin" }];
  }
  const more = form === "joined" ? [command.join(" ")] : form === "scripts" ? command : [];
  return [...scripts, ...more].map((script) => ({ ...common, script }));
}
