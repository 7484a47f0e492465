// The pack for programs that no other names. All it has to go by is the subcommand.

import { isAbsolute, isWithin } from "../../../base/system/paths.ts";
import { isAmong, type Run } from "../../../shell/programs/run.ts";
import { isKnown, pathFrom } from "../../../shell/value.ts";
import type { Scene } from "./kinds.ts";
import type { PackHit } from "./pack.ts";
import { DESTROYS, EVERYDAY, PROGRAMS } from "./programs.ts";

// Their operands are text, or the names of files, tests and tasks, or what they remove is made anew.
const OTHERS = [
  `ag ack egrep fgrep fd fzf locate awk gawk jq yq tr head tail less more wc sort diff tee stat file du
    tree touch rm rmdir cp mv ln tar zip unzip open code vim vi nvim nano emacs bat man info tldr help
    which type command whereis alias unalias export unset declare local read test [ [[ : true false
    pushd set shift trap return exit logger say notify-send pgrep pkill killall history`,
  `jest vitest mocha ava tap pytest py.test rspec phpunit pest playwright cypress karma ctest bats behave
    cucumber tox nox unittest eslint prettier tsc ruff black mypy`,
  `make gmake just task mise nx turbo gulp grunt invoke inv fab mage ninja cmake meson bazel sbt lein
    run-s run-p npm-run-all poe pdm rye hatch moon rush`,
  `apt apt-get aptitude apk dnf yum zypper pacman opkg snap flatpak brew port choco scoop winget pkg
    nix nix-env pip pip3 pipx pipenv conda mamba micromamba pixi composer bundle bundler go rustup asdf
    nvm fnm n volta pyenv rbenv rvm sdk corepack conan vcpkg cabal stack opam luarocks tlmgr swift
    fvm phive omf swupd apt-key module satis libtool phar cordova ionic ng expo cap meteor shadcn`,
  "hg jj svn fossil bzr dvc gt git-lfs pre-commit lefthook husky ember hanami sg ast-grep",
  `pm2 tmux screen zellij watchman direnv zoxide ccache sccache ollama xcrun defaults launchctl
    resolvectl dscacheutil ip route tc hooktalk cli.mjs`,
];
// What follows one of these is a name, a text or a query.
const TAKES_WORDS =
  /^(add|ask|build|can-i|check|comment|commit|completions?|create|describe|docs?|echo|edit|exec|explain|find|g|gen|generate|get|grep|help|init|install|list|log|ls|make|new|note|open|print|query|rename|run|say|search|send|set|show|start|test|update|view|watch|why)$/;
// What a tool keeps about itself or can fetch again.
const REPLACEABLE =
  /^(alias(es)?|caches?|components?|config|dep(s|endency|endencies)?|ext(ensions?)?|hooks?|mcp|modules?|packages?|pkg|plugins?|skills?|te?mp|toolchains?|v?env|virtualenv|worktrees?)$/;
// Package managers and editors use these too, so they need a noun or an address with them.
const MILD = /^(remove|rm|prune|flush)$/;
// These also reset a password or clear a screen, so they count only beside a store.
const VAGUE = /^(clear|empty|reset)$/;
const STORE =
  /^(backup|bucket|cluster|collection|data|database|db|index|indices|queue|secret|snapshot|stream|table|topic|volume)s?$/;
const TAKES_NO_VALUE = /^-[fqvy]$|^--(yes|force|verbose|quiet|debug|json|confirm|prod|no-.*)$|=/;
const SCRIPT = /\.([cm]?[jt]s|py|rb|pl|sh|lua)$|^(\.\/)?(target|build)\//;
// Behind an unknown wrapper, these are still left to their own packs.
const WRAPPED = /^(kubectl|helm|aws|gcloud|az|pip3?)$/;
const DEEPEST = 4;

/** How the listing of packs shows this one. */
export const GENERAL_ROW = {
  programs: ["any other"],
  when: DESTROYS.source.match(/[a-z]{2,}(?=[|)])/g)!.join("|"),
  text: "may destroy data, as its subcommand says. No pack knows this program, so check what it " +
    "acts on and that there is a backup.",
};

/** Objects to an unknown program whose subcommand says that it destroys. */
export function checkUnknown(scene: Scene): PackHit[] {
  return isUnknown(scene) && saysItDestroys(scene)
    ? [{ pack: "general", run: scene.run, text: GENERAL_ROW.text }]
    : [];
}

function isUnknown({ run, effects, places }: Scene): boolean {
  const { program, name } = run;
  const names = [...Object.values(PROGRAMS), ...OTHERS].join(" ").split(/\s+/);
  const isOwn = program.includes("/") && program[0] !== "@" && !program.includes("node_modules/") &&
    (!isAbsolute(program) || isWithin(places.root, program));
  // Of a wrapper or a script, what it starts is judged instead.
  return isKnown(program) && !isOwn && !names.includes(name) && !names.includes(program) &&
    !effects.runs.some(({ parent }) => parent === run);
}

function saysItDestroys({ run, effects }: Scene): boolean {
  const { args } = run;
  if (args.some((arg) => /^(--help|--dry-?run(=true)?)$/.test(arg)) || args.at(-1) === "-h") {
    return false;
  }
  const nouns: string[] = [];
  for (const [at, word] of args.entries()) {
    if (word === "--" || SCRIPT.test(word) || nouns.length === DEEPEST) break;
    if (word[0] === "-" || isValue(at, run)) continue;
    const parts = word.replace(/(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase().split(/[-_:]/);
    // After a file, the words are that script's or that file's business.
    if (nouns.length === 0 && !/^[a-z][\w:-]*$/i.test(word)) break;
    if (
      isAmong(EVERYDAY, word) || WRAPPED.test(word) || TAKES_WORDS.test(parts[0]) ||
      parts.some((part) => REPLACEABLE.test(part))
    ) break;
    const verb = /^[a-z][\w:-]*$/i.test(word) && parts.find((part) => DESTROYS.test(part));
    if (verb && !effects.disk.stat(pathFrom(run.cwd, word))) {
      const [object = ""] = args.slice(at + 1);
      if (VAGUE.test(verb)) {
        return [nouns.at(-1) ?? "", ...parts, object].some((noun) => STORE.test(noun));
      }
      const hasNoun = nouns.length + parts.length > 1 || args.some((arg) => arg.includes("://"));
      return !REPLACEABLE.test(object) && (hasNoun || !MILD.test(verb) || STORE.test(object));
    }
    nouns.push(word);
  }
  return false;
}

function isValue(at: number, { args }: Run): boolean {
  return args[at - 1]?.[0] === "-" && !TAKES_NO_VALUE.test(args[at - 1]);
}
