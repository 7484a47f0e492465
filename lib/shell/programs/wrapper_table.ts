// The programs that run another one. A key such as "uv:run" is a program with its subcommand.

/** How a wrapper reads its own arguments. */
export interface Wrapper {
  /** Its options that take a value, and those that the other fields name. */
  spec?: string;
  /** How many operands of its own come before the command. */
  skip?: number;
  /** The argument after which the command starts. */
  after?: RegExp;
  /** The option that names a folder to run in. */
  cwd?: string;
  /** The options whose value is a shell script. */
  script?: string[];
  /** Options with which it runs nothing. */
  inert?: string[];
  /** Its operands are not a command's words, but one script between them or a script each. */
  operands?: "joined" | "scripts" | "none";
  /** Its command is a package, which may have a version. */
  isPackage?: true;
}

const NPM = "(exact) y|yes q|quiet w|workspace= prefix= registry= cache= userconfig= loglevel= ";

/** Those of every day. */
export const WRAPPERS: Record<string, Wrapper> = {
  "nohup setsid builtin busybox chronic unbuffer entr nocorrect noglob setarch": {},
  env: {
    spec: "u|unset= C|chdir= S|split-string= a|argv0= P= i|ignore-environment",
    cwd: "C",
    script: ["S"],
  },
  command: { inert: ["v", "V"] },
  exec: { spec: "a=" },
  "time gtime": { spec: "f|format= o|output= p v" },
  "timeout gtimeout": { spec: "k|kill-after= s|signal=", skip: 1 },
  "sudo doas pkexec run0": {
    spec: "u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= U|other-user= " +
      "T|command-timeout= r|role= t|type= a= c= setenv= unit= property= nice= E n l|list e|edit",
    cwd: "D",
    inert: ["l", "e"],
  },
  "npx bunx pnpx bun:x corepack": {
    spec: `${NPM}p|package= c|call= bun`,
    script: ["c"],
    isPackage: true,
  },
  "npm:exec npm:x": {
    spec: `${NPM}package= c|call= allow-scripts=`,
    script: ["c"],
    isPackage: true,
  },
  "pnpm:exec pnpm:dlx yarn:exec yarn:dlx": {
    spec: "(exact) p|package= F|filter= C|dir|cwd= resume-from= allow-build= reporter= " +
      "workspace-concurrency= loglevel= filter-prod= test-pattern= changed-files-ignore-pattern= " +
      "c|shell-mode r w",
    cwd: "C",
    isPackage: true,
  },
  "uv:run uvx pipx:run": {
    spec: "(exact) w|with= with-editable= with-requirements= from= p|python= python-platform= " +
      "project= directory= extra= no-extra= group= no-group= only-group= package= env-file= " +
      "index= default-index= i|index-url= extra-index-url= f|find-links= index-strategy= " +
      "keyring-provider= resolution= prerelease= fork-strategy= exclude-newer= link-mode= " +
      "P|upgrade-package= reinstall-package= refresh-package= no-build-package= cache-dir= " +
      "no-binary-package= C|config-setting= config-file= color= allow-insecure-host= " +
      "python-preference= c|constraints= b|build-constraints= overrides= spec= pip-args= " +
      "no-editable-package= upgrade-group= prerelease-package= exclude-newer-package= " +
      "no-sources-package= config-settings-package= no-build-isolation-package= torch-backend= " +
      "frozen locked no-sync q|quiet",
    cwd: "directory",
    isPackage: true,
  },
  "poetry:run": { spec: "C|directory= P|project=", cwd: "C" },
  "bundle:exec bundler:exec composer:exec rbenv:exec pyenv:exec nodenv:exec asdf:exec": {
    spec: "gemfile= d|working-dir=",
    cwd: "d",
  },
  "cross-env spring": {},
};

/** The keys of `RARE_WRAPPERS`, by which a line is told to need that table. */
export const RARE_NAMES =
  "nice ionice chrt taskset chroot gosu su-exec faketime fakeroot unshare setpriv firejail " +
  "systemd-run arch stdbuf caffeinate strace ltrace valgrind proxychains proxychains4 torsocks " +
  "sshpass xvfb-run flock watch screen tmux:new tmux:new-session tmux:new-window tmux:neww " +
  "tmux:split-window tmux:splitw su runuser script deno:x pdm:run pipenv:run rye:run hatch:run " +
  "pixi:run conda:run mamba:run micromamba:run volta:run fnm:exec rustup:run mise:exec mise:x " +
  "devbox:run nix:develop nix:shell nix-shell direnv:exec cross-env-shell dotenv dotenv-cli " +
  "dotenv:run dotenvx:run env-cmd op:run doppler:run infisical:run aws-vault:exec chamber:exec " +
  "vercel:env vc:env sops:exec-env railway:run foreman:run honcho:run hyperfine concurrently " +
  "conc";
