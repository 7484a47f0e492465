import { DATA_FOLDER, GIT_STORE, STORE_FOLDER } from "../../core/project/layout.ts";
import { failureFunctions } from "../../hosts/launcher_failures.ts";

/** The shell file that every entry loads. */
export const LAUNCHER = "launch.sh";
/** The file under `.hooktalk/` that names the Deno which ran the installer. */
export const DENO_PATH_FILE = "deno-path";

// This must agree with `dataFolderOf` and `commonGitFolderOf`.
const FIND_DATA = `\
# Worktrees share one ${DATA_FOLDER}: that of the main checkout, or without one that in git's folder.
hooktalk_store=${GIT_STORE}
if [ -f .git ] && IFS= read -r hooktalk_line <.git && CDPATH= cd -P "\${hooktalk_line#gitdir: }"; then
  hooktalk_home=$hooktalk_root
  if [ -f commondir ] && IFS= read -r hooktalk_line <commondir && CDPATH= cd -P "$hooktalk_line"; then
    hooktalk_home=\${PWD%/.git}
  fi
  hooktalk_store=$PWD/${STORE_FOLDER}
  if [ "$hooktalk_home" != "$PWD" ]; then cd "$hooktalk_home"; else
    # The git folder of a submodule names its main checkout.
    for hooktalk_file in config.worktree config; do
      [ -f $hooktalk_file ] && while read -r hooktalk_key hooktalk_sign hooktalk_line; do
        [ "$hooktalk_key$hooktalk_sign" = worktree= ] || continue
        hooktalk_line=\${hooktalk_line#\\"}
        CDPATH= cd -P "\${hooktalk_line%\\"}"
        break 2
      done <$hooktalk_file
    done
    # Once, such a worktree brings in the data that it kept alone. Where names clash, its own
    # files are still in ${DATA_FOLDER}/earlier.
    hooktalk_line=$hooktalk_root/${DATA_FOLDER} hooktalk_file=${DATA_FOLDER}/earlier/\${hooktalk_root##*/}.$$
    if [ -f "$hooktalk_line/.gitignore" ] && [ ! -L "$hooktalk_line" ] && [ ! "$hooktalk_line" -ef ${DATA_FOLDER} ] && [ -z "$HOOKTALK_SCRATCH" ]; then (
      umask 077 && mkdir -p ${DATA_FOLDER}/earlier ${DATA_FOLDER}/log && mv "$hooktalk_line" "$hooktalk_file" || exit
      cat "$hooktalk_file/log/events.jsonl" >>${DATA_FOLDER}/log/events.jsonl
      cp -Rpn "$hooktalk_file/." ${DATA_FOLDER}
    ) 2>/dev/null; fi
  fi
  # Deno's list of permissions cannot hold a comma. A relative path leaves most of them out, and
  # for any other the folder above it must do.
  case $hooktalk_store in *,*)
    hooktalk_line=$PWD hooktalk_file=.
    while [ "\${hooktalk_store#"$hooktalk_line"/}" = "$hooktalk_store" ]; do
      hooktalk_line=\${hooktalk_line%/*} hooktalk_file=$hooktalk_file/..
    done
    hooktalk_store=$hooktalk_file\${hooktalk_store#"$hooktalk_line"}
    case $hooktalk_store in *,*) hooktalk_store=\${hooktalk_store%%,*}; hooktalk_store=\${hooktalk_store%/*} ;; esac
  esac
fi`;

const source = (denoPathFile: string) =>
  `\
# Loaded by each hooktalk entry, in the folder that holds the kit. An ordinary call starts no program but Deno.
# Lines end in a comment so that the file also works when it is checked out with CRLF.
hooktalk_root=$PWD hooktalk_died=
${FIND_DATA}
# A host that was started from a desktop often lacks the PATH of the user's shell.
if ! command -v deno >/dev/null; then
  export HOOKTALK_PATH="$PATH"
  PATH=\${PATH:-/usr/bin:/bin}\${DENO_INSTALL:+:$DENO_INSTALL/bin}
  PATH=$PATH\${HOME:+:$HOME/.deno/bin:$HOME/.local/bin:$HOME/.cargo/bin}
  PATH=$PATH:/opt/homebrew/bin:/usr/local/bin:/home/linuxbrew/.linuxbrew/bin:/snap/bin
  PATH=$PATH\${HOME:+:$HOME/.local/share/hooktalk/bin}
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
# A hook ends too soon for machine code to pay for itself, also that of a regular expression.
export DENO_V8_FLAGS=--no-lazy,--no-sparkplug,--regexp-tier-up-ticks=100
command -v deno >/dev/null
hooktalk_found=$?
${failureFunctions()}[ $hooktalk_found = 0 ]
`;

/** The text of `launch.sh`: it finds Deno and moves to the folder that holds `.hooktalk/`. */
export function launcherText(denoPathFile = `${DATA_FOLDER}/${DENO_PATH_FILE}`): string {
  return source(denoPathFile).replace(/^(?! *#).+$/gm, "$& #");
}
