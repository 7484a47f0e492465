import { shellQuote } from "../../base/text/plain.ts";
import type { Trace } from "../interpreter/context.ts";
import { lazy } from "../lazy.ts";
import { packageLaunches, workspaces } from "../scripts/packages.ts";
import { OUTPUT, STAR, UNKNOWN } from "../value.ts";
import { parseFind } from "./find.ts";
import { gitLaunches } from "./git.ts";
import { parseOptions } from "./options.ts";
import { isAmong, type Launch, type Run, withoutVersion } from "./run.ts";
import { wrappedBy } from "./wrappers.ts";

const XARGS = "I= J= i|replace? n|max-args= L= l|max-lines? P|max-procs= s|max-chars= " +
  "d|delimiter= E= e|eof? a|arg-file= 0|null R= S= process-slot-var=";

const REMOTE = "ssh heroku fly flyctl gcloud vagrant sail ddev";
const CONTAINERS = /^((docker|podman)(-compose)?|nerdctl|kubectl|oc)$/;
const ENTERS_CONTAINER = ["exec", "run", "rsh", "debug"];
const INTERPRETER = /^((python|pypy|ruby|perl)[\d.]*|py|node(js)?|deno|bun|tsx|ts-node)$/;
const CODE_OPTION = /^-\w*[ceEp]|^--(eval|print)|^eval$/;

// A package's program, named by where it comes from.
const PACKAGED = /^npm:(.+)|(?:^|\/)node_modules\/(\w[^/]*)\/(?!.*node_modules)|^(\w+\.\w+\/.+)/;

const remotes = lazy(() => import("./remote.ts"));
const inlineCode = lazy(() => import("../inline/launches.ts"));
const make = lazy(() => import("../scripts/make.ts"));
const just = lazy(() => import("../scripts/just.ts"));
/** PowerShell and cmd. */
export const windows = lazy(() => import("../windows/launches.ts"));

/** What a program starts in turn. */
export function launchesOf(run: Run, trace: Trace): Launch[] {
  const { program, name, args } = run;
  const filled = (words: string[], slot: string, item: string) =>
    words.map((word) => {
      const pieces = word.split(slot);
      trace.spend(pieces.length * (1 + item.length / 8));
      return trace.handle(pieces.join(item));
    });
  switch (name) {
    case "git":
      return gitLaunches(run);
    case "find": {
      const { matches, isDeep, commands } = parseFind(args, trace);
      return commands.flatMap((words) => {
        // Looking further down is slow in a large tree, so it is done only for changes.
        const levels = isDeep && /^(rm|mv|sed|perl|chmod|truncate)$/.test(words[0])
          ? [0, 1, 2, 3]
          : [0];
        return matches.flatMap((match) =>
          levels.map((level) => ({
            words: filled(
              words,
              "{}",
              match.replace(/\/(?=[^/]*$)/, `/${STAR}`.repeat(level) + "/"),
            ),
          }))
        );
      });
    }
    case "xargs": {
      const options = parseOptions(args, XARGS, "first");
      const command = options.operands.length > 0 ? options.operands : ["echo"];
      const slot = options.values("I", "J", "i")[0] || (options.has("i") && "{}");
      const input = options.has("a") ? undefined : run.stdin;
      const items = itemsIn(input, slot || options.has("0", "d") ? "\n" : /\s+/, trace);
      const batches = slot || options.value("n") === "1" ? items.map((item) => [item]) : [items];
      return batches.map((batch) => {
        trace.spend(command.length);
        return {
          words: slot ? filled(command, slot, batch[0]) : [...command, ...batch],
          stdin: false,
        };
      });
    }
    case "parallel": {
      const { operands } = parseOptions(args, "j|jobs|P= n|N= S= a= joblog= halt=", "first");
      const split = operands.indexOf(":::");
      const command = (split < 0 ? operands : operands.slice(0, split)).join(" ");
      const items = split < 0 ? itemsIn(run.stdin, "\n", trace) : operands.slice(split + 1);
      const template = [command.includes("{}") ? command : `${command} {}`];
      return items.map((item) => ({
        script: command ? filled(template, "{}", shellQuote(item))[0] : item,
        stdin: false,
      }));
    }
  }
  // A variable in front, as in `$SUDO make`, may be empty or a wrapper.
  return program === UNKNOWN
    ? [{ words: args }]
    : wrappedBy(run) ?? (trace.looksInside ? lookInside(run, trace) : []);
}

// Each reader is loaded only for a line that may need it.
function lookInside(run: Run, trace: Trace): Launch[] {
  const { name, args, stdin, remote } = run;
  const mayEnter = args.some((arg) => ENTERS_CONTAINER.includes(arg)) && CONTAINERS.test(name);
  const isRailwaySsh = name === "railway" && args[0] === "ssh";
  if (mayEnter || isRailwaySsh || isAmong(REMOTE, name)) {
    return remotes().remoteLaunches(run, trace.places);
  }
  if (isAmong("pwsh powershell cmd", name.toLowerCase())) {
    return windows().windowsLaunches(run, trace);
  }
  const mayHaveCode = INTERPRETER.test(name) &&
    (stdin !== undefined || trace.files.size > 0 || args.some((arg) => CODE_OPTION.test(arg)));
  const inline = mayHaveCode ? inlineCode().inlineLaunches(run, trace) : undefined;
  if (inline) return inline;
  if (isAmong("deno node go", name)) {
    const at = args.findIndex((arg, at) =>
      !/^-|^run$/.test(arg) && !/^(-[cr]|--config)$/.test(args[at - 1])
    );
    const [, npm, folder, module] = PACKAGED.exec(args[at] ?? "") ?? [];
    const tool = name === "go" ? args[0] === "run" && module : npm ?? folder;
    if (tool) {
      return [{ words: [withoutVersion(tool).replace(/^[^@].*\//, ""), ...args.slice(at + 1)] }];
    }
  }
  if (isAmong("npm pnpm yarn bun", name)) return packageLaunches(run, trace.scripts);
  // The task files of another machine are not those on this disk.
  if (remote) return [];
  if (name === "make" || name === "gmake") return make().makeLaunches(run, trace.scripts);
  if (name === "just") return just().justLaunches(run, trace.scripts);
  if (name === "deno" && args.find((arg) => arg[0] !== "-") === "task") {
    return workspaces().denoTaskLaunches(run, trace.scripts);
  }
  const runsScripts = isAmong("npm-run-all npm-run-all2 run-s run-p turbo lerna", name) ||
    name === "node" && /^--run\b/.test(args[0]);
  return runsScripts ? workspaces().runnerLaunches(run, trace.scripts) : [];
}

function itemsIn(input: string | undefined, separator: string | RegExp, trace: Trace): string[] {
  const items = trace.handle(input ?? "").split(separator).filter((item) => item !== "");
  return items.length > 0 ? items.map((item) => item.replace(/^(["'])(.*)\1$/, "$2")) : [OUTPUT];
}
