import { shellQuote } from "../../base/text/shell_quote.ts";
import type { Trace } from "../interpreter/context.ts";
import { packageLaunches } from "../scripts/packages.ts";
import { OUTPUT, STAR, UNKNOWN } from "../value.ts";
import { parseFind } from "./find.ts";
import { gitLaunches } from "./git.ts";
import { parseOptions } from "./options.ts";
import type { Launch, Run } from "./run.ts";
import { wrappedBy } from "./wrappers.ts";

const XARGS = "I= J= i|replace? n|max-args= L= l|max-lines? P|max-procs= s|max-chars= " +
  "d|delimiter= E= e|eof? a|arg-file= 0|null R= S=";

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
  if (/^(pnpm|yarn|bun)$/.test(name)) return wrappedBy(run) ?? packageLaunches(run);
  // A variable in front, as in `$SUDO make`, may be empty or a wrapper.
  return program === UNKNOWN ? [{ words: args }] : wrappedBy(run) ?? [];
}

function itemsIn(input: string | undefined, separator: string | RegExp, trace: Trace): string[] {
  const items = trace.handle(input ?? "").split(separator).filter((item) => item !== "");
  return items.length > 0 ? items.map((item) => item.replace(/^(["'])(.*)\1$/, "$2")) : [OUTPUT];
}
