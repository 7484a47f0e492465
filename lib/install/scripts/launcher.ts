import { DATA_FOLDER, GIT_STORE, STORE_FOLDER } from "../../core/project/layout.ts";
import type { LogRecord } from "../../core/state/log.ts";

/** The shell file that every entry loads. */
export const LAUNCHER = "launch.sh";
/** The file under `.hooktalk/` that names the Deno which ran the installer. */
export const DENO_PATH_FILE = "deno-path";

const FAILED_START = JSON.stringify(
  {
    version: 1,
    at: "%s",
    kind: "error",
    source: "%s",
    message: "The script did not run to its end, so its hook did nothing. doctor names the cause",
  } satisfies LogRecord,
);

const source = (denoPathFile: string) =>
  `\
# Loaded by each hooktalk entry, in the folder that holds the kit. Only a failure starts another program.
# Lines end in a comment so that the file also works when it is checked out with CRLF.
hooktalk_root=$PWD
# Linked worktrees share the data of the main checkout, and the snapshots' store in git's folder.
hooktalk_store=${GIT_STORE}
if [ -f .git ] && IFS= read -r hooktalk_line <.git; then
  hooktalk_git=\${hooktalk_line#gitdir: }
  case $hooktalk_git in /*) ;; *) hooktalk_git=$PWD/$hooktalk_git ;; esac
  [ ! -f "$hooktalk_git/commondir" ] || hooktalk_git=\${hooktalk_git%/worktrees/*}
  case $hooktalk_git in
    */.git) cd -P "\${hooktalk_git%/.git}" ;;
    *) hooktalk_store=$hooktalk_git/${STORE_FOLDER} ;;
  esac
fi
# A host that was started from a desktop often lacks the PATH of the user's shell.
if ! command -v deno >/dev/null; then
  PATH=\${PATH:-/usr/bin:/bin}\${DENO_INSTALL:+:$DENO_INSTALL/bin}
  PATH=$PATH\${HOME:+:$HOME/.deno/bin:$HOME/.local/bin:$HOME/.cargo/bin}
  PATH=$PATH:/opt/homebrew/bin:/usr/local/bin:/home/linuxbrew/.linuxbrew/bin:/snap/bin
  if [ -f ${denoPathFile} ] && IFS= read -r hooktalk_line <${denoPathFile}; then
    PATH=$PATH:\${hooktalk_line%/*}
  fi
fi
# A trial run keeps its data elsewhere.
[ -z "$HOOKTALK_SCRATCH" ] || cd "$HOOKTALK_SCRATCH" || return 1
# Lists the sessions whose host has died, which Deno could not see without full permissions.
HOOKTALK_GONE=-
for hooktalk_line in ${DATA_FOLDER}/state/running/[1-9]*; do
  hooktalk_line=\${hooktalk_line##*/}
  kill -0 "\${hooktalk_line%%.*}" 2>/dev/null || HOOKTALK_GONE="$HOOKTALK_GONE \${hooktalk_line%%.*}"
done
export PATH HOOKTALK_GONE HOOKTALK_PARENT="$PPID" DENO_NO_UPDATE_CHECK=1 DENO_NO_PACKAGE_JSON=1
# Deno caches only what V8 has compiled before the script runs, so have it compile everything.
# A hook ends too soon for the baseline compiler to pay for itself.
export DENO_V8_FLAGS=--no-lazy,--no-sparkplug
command -v deno >/dev/null || return 1
# A script that cannot load or is killed cannot log that itself, and its entry hides the failure.
deno() {
  command deno "$@" && return
  [ -d ${DATA_FOLDER} ] || return 1
  for hooktalk_line; do case $hooktalk_line in *.mjs | *.ts) break ;; esac; done
  hooktalk_line=\${hooktalk_line##*/}
  case $hooktalk_line in *[!A-Za-z0-9._-]*) hooktalk_line="a custom hook" ;; esac
  umask 077 && mkdir -p ${DATA_FOLDER}/log && printf '${FAILED_START}\\n' "$(date -u +%Y-%m-%dT%H:%M:%S.999Z)" "$hooktalk_line" >>${DATA_FOLDER}/log/events.jsonl
  return 1
}
`;

/** The text of `launch.sh`: it finds Deno and moves to the folder that holds `.hooktalk/`. */
export function launcherText(denoPathFile = `${DATA_FOLDER}/${DENO_PATH_FILE}`): string {
  return source(denoPathFile).replace(/^[^#\n].*$/gm, "$& #");
}
