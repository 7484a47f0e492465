// What a line's commits and pushes would add. Git is only asked: staging would store the secret.

import { isWithin, resolvePath } from "../../../base/system/paths.ts";
import { git, gitNames, runGit } from "../../../core/project/git.ts";
import type { Effects } from "../../../shell/effects.ts";
import type { GitCall } from "../../../shell/programs/git.ts";
import { parseOptions } from "../../../shell/programs/options.ts";
import { asText, isGlob, isKnown } from "../../../shell/value.ts";
import { textAt } from "../rules/additions.ts";

const ADD = "A|all u|update n|dry-run f|force pathspec-from-file= chmod=";
const COMMIT = "m|message= F|file= C|reuse-message= c|reedit-message= t|template= author= date= " +
  "fixup= squash= trailer= cleanup= pathspec-from-file= a|all i|include dry-run S? u?";
const PUSH = "d|delete n|dry-run o|push-option= repo= receive-pack|exec= all|branches mirror tags";
// Whatever the user's config says about diffs.
const PATCH =
  "-p -U0 -M --no-color --no-ext-diff --no-textconv --no-relative --src-prefix=a/ --dst-prefix=b/"
    .split(" ");
const MOST_TEXT = 16 * 2 ** 20;
const MOST_COMMITS = 1000;

/** What one file gains and loses. */
export interface Change {
  path: string;
  isNew: boolean;
  added: string;
  removed: string;
}

/** The index of a checkout, as the git commands of a line leave it. */
export class Stage {
  #adds: { call: GitCall; paths: string[]; untracked?: "all" | "unignored" }[] = [];
  #takenBack: string[] = [];

  constructor(readonly root: string, readonly effects: Effects) {}

  /** Takes in the line's next git command. Returns what it commits. */
  async follow(call: GitCall): Promise<Change[]> {
    const { subcommand, args, options } = call;
    if (subcommand === "add" || subcommand === "stage") {
      const { has, operands } = parseOptions(args, ADD);
      const untracked = has("u") ? undefined : has("f") ? "all" : "unignored";
      if (!has("n")) this.#adds.push({ call, paths: operands, untracked });
      this.#takenBack = this.#takenBack.filter((path) =>
        path !== this.root && !this.#named(call, operands).includes(path)
      );
    } else if (/^(rm|reset)$/.test(subcommand) || subcommand === "restore" && options.has("S")) {
      const paths = options.operands.filter((word) => word !== "HEAD");
      const isAll = subcommand === "reset" && paths.length === 0 && !options.has("soft");
      if (isAll) this.#adds = [];
      this.#takenBack.push(...isAll ? [this.root] : this.#named(call, paths));
    }
    const { has, operands } = parseOptions(args, COMMIT);
    if (subcommand !== "commit" || has("dry-run")) return [];
    // A commit that names its files leaves out what else is staged.
    const only = has("i") || operands.length === 0 ? [this.root] : this.#named(call, operands);
    if (has("a") || operands.length > 0) this.#adds.push({ call, paths: operands });
    const changes = await this.#changes();
    return changes.filter(({ path }) =>
      (only.length === 0 || only.some((named) => isWithin(named, path))) &&
      !this.#takenBack.some((named) => isWithin(named, path))
    );
  }

  #named({ cwd }: GitCall, paths: string[]): string[] {
    return paths.filter((path) => isKnown(path) && !isGlob(path) && !/^:|\*/.test(path))
      .map((path) => resolvePath(this.effects.disk.real(cwd), path));
  }

  async #changes(): Promise<Change[]> {
    const { root } = this;
    const byPath = new Map<string, Change>();
    const take = (changes: Change[]) => changes.forEach((one) => byPath.set(one.path, one));
    const staging = changesOf(root, root, "diff", "--cached");
    // Each of these reads the whole checkout, so they run side by side.
    const [inIndex, ...added] = await Promise.all([
      staging,
      ...this.#adds.map(({ call, paths, untracked }) => {
        const specs = paths.length > 0 && paths.every(isKnown) ? paths.map(asText) : [":/"];
        return Promise.all([
          staging.then(({ length }) => length > 0 ? this.#listed(call, specs, "--modified") : []),
          changesOf(root, call.cwd, "diff", "HEAD", "--", ...specs),
          untracked ? this.#untracked(call, paths, specs, untracked === "all") : [],
        ]);
      }),
    ]);
    take(inIndex);
    const staged = new Set(byPath.keys());
    for (const [modified, changed, fresh] of added) {
      // The file on disk takes the place of what was staged, which it may have mended.
      for (const path of modified) {
        const change = byPath.get(path);
        if (change?.isNew && this.effects.disk.stat(path)) {
          byPath.set(path, { ...change, added: textAt(path, this.effects.disk) });
        } else byPath.delete(path);
      }
      take([...changed, ...fresh]);
    }
    if (byPath.size === 0) return [];
    // What a merge brings in is in history already.
    const own = staged.size > 0 &&
      await gitNames(root, "diff", "--cached", "-z", "--name-only", "MERGE_HEAD", "--");
    const isMergedIn = (path: string) =>
      own && staged.has(path) && !own.includes(path.slice(root.length + 1));
    return [...byPath.values()].filter(({ path }) => !isMergedIn(path));
  }

  async #listed({ cwd }: GitCall, specs: string[], ...kinds: string[]): Promise<string[]> {
    const names = await gitNames(cwd, "ls-files", "-z", "--full-name", ...kinds, "--", ...specs);
    return (names ?? []).map((name) => resolvePath(this.root, name));
  }

  async #untracked(
    call: GitCall,
    paths: string[],
    specs: string[],
    isForced: boolean,
  ): Promise<Change[]> {
    const { reaches, disk } = this.effects;
    const writes = reaches.filter(({ kind, loses, path, run }) =>
      kind === "write" && loses !== "removed" && run?.name !== "git" && isKnown(path)
    );
    // The same line may first have git ignore the file.
    const ignored = writes.filter(({ path }) => path.endsWith("/.gitignore"))
      .flatMap(({ text = "" }) => asText(text).match(/^[^#\s].*/gm) ?? []);
    const filter = isForced
      ? []
      : ["--exclude-standard", ...ignored.map((line) => `--exclude=${line}`)];
    let left = MOST_TEXT;
    const onDisk = (await this.#listed(call, specs, "--others", ...filter)).map((path) => {
      const added = left > 0 ? textAt(path, disk) : "";
      left -= added.length;
      return { path, added: added.includes("\0") ? "" : added };
    });
    // It may also make the file.
    const named = paths.length > 0 ? this.#named(call, paths) : [this.root];
    const made = writes.filter(({ path }) =>
      !disk.stat(path) && named.some((folder) => isWithin(folder, disk.real(path)))
    ).map(({ path, text = "" }) => ({ path: disk.real(path), added: text }));
    const skipped = isForced || made.length === 0
      ? []
      : (await runGit(this.root, ["check-ignore", "--", ...made.map(({ path }) => path)], {
        evenInTrial: true,
      })).stdout.split("\n");
    return [
      ...onDisk,
      ...made.filter(({ path }) =>
        !skipped.includes(path) && !ignored.some((line) => path.endsWith(`/${line}`))
      ),
    ]
      .map((file) => ({ ...file, isNew: true, removed: "" }));
  }
}

/** What the commits hold that a push would send, and that no remote is known to have. */
export async function changesPushed({ args }: GitCall, root: string): Promise<Change[]> {
  const { has, operands } = parseOptions(args, PUSH);
  const named = operands.slice(1).map((spec) => spec.replace(/^\+/, "").split(":")[0]);
  if (has("d", "n") || named.length > 0 && named.every((name) => name === "")) return [];
  const sources = [
    ...named.filter((name) => /^[\w@]/.test(name) && isKnown(name)),
    ...has("all", "mirror") ? ["--branches"] : [],
    ...has("tags", "mirror") ? ["--tags"] : [],
  ];
  // A branch that the same line creates is not there yet, and will start from HEAD.
  const areThere = sources.length > 0 && await canResolve(root, sources);
  const log = ["--format=", "--no-show-signature", `--max-count=${MOST_COMMITS}`];
  return changesOf(
    root,
    root,
    "log",
    ...log,
    ...areThere ? sources : ["HEAD"],
    "--not",
    "--remotes",
    "--",
  );
}

// Most pushes name a branch, and one list answers for all of those in a replay.
async function canResolve(root: string, names: string[]): Promise<boolean> {
  if (names.some((name) => /^(-|[\da-f]{4,}$)|HEAD|[@~^]/.test(name))) {
    return await git(root, "rev-parse", ...names, "--") !== undefined;
  }
  const refs = await git(root, "for-each-ref", "--format=/%(refname)") ?? "";
  return names.every((name) =>
    new RegExp(`^(/refs(/heads|/tags|/remotes)?)?/${RegExp.escape(name)}$`, "m").test(refs)
  );
}

// A replay gets the same answer from git for each of its many pushes.
const parsed = new WeakMap<object, Change[]>();

async function changesOf(
  root: string,
  cwd: string,
  verb: string,
  ...args: string[]
): Promise<Change[]> {
  const options = { timeout: 20, outputLimit: MOST_TEXT, evenInTrial: true };
  const exit = await runGit(cwd, [verb, ...PATCH, ...args], options);
  if (!parsed.has(exit)) parsed.set(exit, changesIn(exit.stdout, root));
  return parsed.get(exit)!;
}

function changesIn(patch: string, root: string): Change[] {
  return patch.split(/^diff --git /m).slice(1).flatMap((part) => {
    const start = part.indexOf("\n@@");
    const [head, body] = start < 0 ? [part, ""] : [part.slice(0, start), part.slice(start)];
    // A file without text has its name in the first line alone.
    const name =
      (/^(?:\+\+\+ "?b\/|rename to "?)(.*?)"?\t?$/m.exec(head) ?? / "?b\/(.*?)"?$/m.exec(head))
        ?.[1];
    const lines = (sign: RegExp) => (body.match(sign) ?? []).join("\n");
    if (name === undefined) return [];
    return {
      path: resolvePath(root, name),
      isNew: /^new file/m.test(head),
      added: lines(/(?<=^\+).*/gm),
      removed: lines(/(?<=^-).*/gm),
    };
  });
}
