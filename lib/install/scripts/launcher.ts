// The shell files through which an entry starts a script.

import { envValue } from "../../base/system/env.ts";
import { dirname } from "../../base/system/paths.ts";
import { shellQuote } from "../../base/text/plain.ts";
import { DATA_FOLDER, SCRIPTS_FOLDER } from "../../core/project/layout.ts";
import { claudeSetup } from "../../hosts/claude/setup.ts";
import { failureText } from "../../hosts/launcher_failures.ts";
import { HANDS_OFF } from "../build/config_files.ts";
import { isCustom, nameOf, type Script } from "./script.ts";

/** The shell file that every entry calls. */
export const LAUNCHER = "run.sh";
/** The one that the entries of version 0.1 load. */
export const FORMER_LAUNCHER = "launch.sh";
/** The file under `.hooktalk/` that names the Deno which ran the installer. */
export const DENO_PATH_FILE = "deno-path";

const CRLF_GUARD = `\
# If this file was checked out with CRLF, the next line runs the rest of it without the CRs.
read -r line <"$0"; [ "$line" = '#!/bin/sh' ] || exec sh -c "$(sed '1,/^read/d' "$0" | tr -d '\\r')" "$0" "$@" #`;

// Where V8 has dropped one, every hook starts three times, so each must earn its place.
const V8_FLAGS = [
  "--no-lazy",
  // Or else each missing file, which is an exception, has its callers parsed again.
  "--no-enable-lazy-source-positions",
  "--no-sparkplug",
  "--single-threaded",
  "--invocation-count-for-feedback-allocation=100",
  // The first date, which every stat makes, then takes the zone from the system.
  "--no-icu-timezone-data",
  "--regexp-tier-up-ticks=100",
  "--no-regexp-peephole-optimization",
];

/** Sets `root` and `kit`, and `recorded` to the file that names the installer's Deno. */
const IN_REPO = `\
CDPATH= cd "\${0%/*}/../../.." && cd -P . || exit
root=$PWD kit=$PWD/${SCRIPTS_FOLDER} recorded=`;

/** The launcher's line for a script, with its permissions. */
export function rowOf(script: Script): string {
  const { run = [], sys = [], write = [] } = script.declaration.permissions ?? {};
  const flag = (name: string, values: string[]) =>
    values.length === 0 ? [] : [shellQuote(`--allow-${name}=${values.join(",")}`)];
  const words = [
    ...isCustom(script)
      ? ['cd "$(data_home)" && run', ...flag("write", [DATA_FOLDER, ...write])]
      : ["run -W"],
    ...run === "any" ? ["--allow-run"] : flag("run", run),
    ...flag("sys", sys),
    pathOf(script),
  ];
  return `  ${nameOf(script)}) ${words.join(" ")} ;;`;
}

function pathOf({ file }: Script): string {
  return `"${`$root/${file}`.replace(`$root/${SCRIPTS_FOLDER}`, () => "$kit")}"`;
}

/** The text of `run.sh` for these scripts. `locate` is the shell that finds the project and the kit. */
export function launcherText(scripts: Script[], locate = IN_REPO): string {
  const config = scripts[0].config ? '--no-lock --config "$kit/deno.json"' : "--no-config";
  return `\
#!/bin/sh
# Starts one hook: sh run.sh <script> <host> [<the host's process id> <timeout>]. Written by hooktalk.
${CRLF_GUARD}
name=$1 host=$2 timeout=\${4:-ceiling} start=$PWD
${locate}

# Where a failure is noted, and Deno's path is recorded. Worktrees share that of the main checkout.
data_folder() {
  [ -f .git ] && [ ! -d ${DATA_FOLDER} ] && main=$(git rev-parse --git-common-dir) || main=.
  echo "\${HOOKTALK_SCRATCH:-\${main%/.git}}/${DATA_FOLDER}"
}

# A host that was started from a desktop often lacks the PATH of the user's shell.
if ! command -v deno >/dev/null; then
  export HOOKTALK_PATH="$PATH" PATH="\${PATH:-/usr/bin:/bin}\${DENO_INSTALL:+:$DENO_INSTALL/bin}"
  PATH=$PATH\${HOME:+:$HOME/.deno/bin:$HOME/.local/bin:$HOME/.cargo/bin}
  PATH=$PATH:/opt/homebrew/bin:/usr/local/bin:/home/linuxbrew/.linuxbrew/bin:/snap/bin
  PATH=$PATH\${HOME:+:$HOME/.local/share/hooktalk/bin}
  command -v deno >/dev/null || recorded=\${recorded:-$(HOOKTALK_SCRATCH=; data_folder)/${DENO_PATH_FILE}}
  [ -f "$recorded" ] && IFS= read -r line <"$recorded" && PATH=$PATH:\${line%/*}
fi

# The host started the entry's shell, which started this one. Its id tells whether a session lives.
HOOKTALK_PARENT=$3
case $host,$name,$${claudeSetup.guest!.variable} in
  claude,*-tool-use,) ;; # Claude Code's own calls do without, and save the time.
  *) [ -n "$3" ] || { read -r line line line HOOKTALK_PARENT line </proc/$PPID/stat; } 2>/dev/null ||
    HOOKTALK_PARENT=\${CLAUDE_PID:-$(ps -o ppid= -p $PPID)}
esac

# These are for this Deno alone, and the script gives the user's own back to what it starts.
export HOOKTALK_PARENT HOOKTALK_V8_FLAGS="$DENO_V8_FLAGS" HOOKTALK_NO_PACKAGE_JSON="$DENO_NO_PACKAGE_JSON"
export DENO_NO_PACKAGE_JSON=1 DENO_NO_UPDATE_CHECK=1
# Deno caches only what V8 compiles up front, and a hook ends too soon for optimising to pay.
export DENO_V8_FLAGS=${V8_FLAGS.join()}
# A later Deno may refuse one of these flags, and then runs without them.
drop_refused() { ! deno run --no-config - </dev/null >/dev/null 2>&1 && unset DENO_V8_FLAGS; }

# Every script may read files (-R) and the environment (-E). None gets the network.
try() { deno run -q --no-prompt ${config} -R -E "$@" --provider "$host" --timeout "$timeout"; }
run() { try "$@" || { drop_refused && try "$@"; }; }
# The folder from which a custom hook's write permissions count. Only a worktree has to ask.
data_home() { if [ -f .git ]; then run ${
    pathOf(scripts[0])
  } --data-home </dev/null; else echo "\${HOOKTALK_SCRATCH:-.}"; fi; }

case $name in
${scripts.map(rowOf).join("\n")}
  data-home) data_home; exit ;;
  deno) shift; cd "$start"; drop_refused; command -v deno >/dev/null && exec deno "$@"
    echo "Cannot find Deno. Install it with: npm install -g deno" >&2; exit 1 ;;
  *) false ;;
esac || { cd "$root" && exec sh "$kit/failed.sh" "$name" "$host" "$(data_folder)"; }
`;
}

// Such an entry loads this in the repo's top folder, and then calls "deno run" on its script.
const FORMER_TEXT = `\
# Serves the entries that hooktalk 0.1 wrote, by handing their call to ${LAUNCHER}. Newer ones do not load it.
hooktalk_root=$PWD hooktalk_store=.git/hooktalk hooktalk_run=$PWD/${SCRIPTS_FOLDER}/${LAUNCHER} #
deno() { #
  word= last= script= host= timeout=0 #
  for word; do #
    case $last in --provider) host=$word ;; --timeout) timeout=$word ;; esac #
    case $word in --provider) script=\${last#"$hooktalk_root"/} ;; esac; last=$word #
  done #
  case $script in #
    ${SCRIPTS_FOLDER}/*) script=\${script##*/}; sh "$hooktalk_run" "\${script%.*}" "$host" $PPID "$timeout" ;; #
    *) cd "$(sh "$hooktalk_run" data-home)" && sh "$hooktalk_run" deno "$@" ;; #
  esac #
} #
`;

/** A kit whose launcher starts these scripts. */
export function withScripts<Kit extends { files: Map<string, string> }>(
  kit: Kit,
  scripts: Script[],
): Kit {
  const files = new Map(kit.files).set(LAUNCHER, launcherText(scripts)).set(
    FORMER_LAUNCHER,
    FORMER_TEXT,
  )
    .set("failed.sh", `#!/bin/sh\n${CRLF_GUARD}\n${failureText()}`);
  return { ...kit, scripts, files };
}

/**
 * The text of `cli.mjs`, which loads the module `main`. To the shell its second line is a command
 * that finds Deno and has it run this file. To all else that line is a comment, which no formatter
 * touches. `env -S` tolerates a CRLF line ending.
 */
export function cliText(flags: string, main: string): string {
  const steps = [
    'kit=$(CDPATH= cd "${0%/*}" 2>/dev/null; pwd)',
    `exec sh "$kit/${LAUNCHER}" deno run -q --no-prompt -R -W -E --allow-run --allow-sys ${flags} "$0" "$@"`,
  ];
  return `#!/usr/bin/env -S sh
// 2>/dev/null; ${steps.join("; ")} #
${HANDS_OFF}if (globalThis.Deno) await import("${main}");
else {
  console.error(\`hooktalk runs on Deno, which this file finds by itself. Run it directly:\\n  \${process.argv.slice(1).join(" ")}\`);
  process.exitCode = 1;
}
`;
}

/** The word that starts Deno in the user's shell. The launcher puts the recorded one last on PATH. */
export function denoCommand(): string {
  const isRecorded = envValue("PATH")?.endsWith(`:${dirname(Deno.execPath())}`);
  return isRecorded ? shellQuote(Deno.execPath()) : "deno";
}
