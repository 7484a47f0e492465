import type { Wrapper } from "./wrapper_table.ts";

const DASHES = /^--$/;

/** The wrappers that few lines have. Each key must also be in `RARE_NAMES`. */
export const RARE_WRAPPERS: Record<string, Wrapper> = {
  // The system's own.
  nice: { spec: "n|adjustment=" },
  ionice: { spec: "c|class= n|classdata= p|pid P|pgid u|uid", inert: ["p", "P", "u"] },
  chrt: { spec: "T|sched-runtime= P|sched-period= D|sched-deadline= p|pid", skip: 1, inert: ["p"] },
  taskset: { spec: "p|pid", skip: 1, inert: ["p"] },
  chroot: { spec: "userspec|u= groups|G= g=", skip: 1 },
  "gosu su-exec": { skip: 1 },
  faketime: { spec: "p= date-prog=", skip: 1 },
  fakeroot: { spec: "l|lib= faked= i= s= b|fd-base=" },
  unshare: {
    spec: "(exact) R|root= w|wd= S|setuid= G|setgid= map-user= map-group= map-users= map-groups= " +
      "propagation= setgroups= monotonic= boottime=",
    cwd: "w",
  },
  setpriv: {
    spec: "ruid= euid= rgid= egid= reuid= regid= groups= inh-caps= ambient-caps= bounding-set= " +
      "securebits= pdeathsig= selinux-label= apparmor-profile=",
  },
  firejail: {},
  "systemd-run": {
    spec: "(exact) u|unit= p|property= E|setenv= H|host= M|machine= description= slice= uid= " +
      "gid= nice= service-type= working-directory= on-active= on-boot= on-startup= on-calendar= " +
      "on-unit-active= on-unit-inactive= timer-property= path-property= socket-property=",
    cwd: "working-directory",
  },
  arch: { spec: "(one-dash) arch= d= e=" },
  stdbuf: { spec: "i|input= o|output= e|error=" },
  caffeinate: { spec: "t= w=" },
  strace: {
    spec: "(exact) e= o|output= p|attach= s|string-limit= u|user= E|env= P|trace-path= a= b= I= " +
      "O= S= U= X= trace= signal= status= inject= fault= read= write= columns=",
  },
  ltrace: {
    spec: "e= o|output= p= s= u= a|align= A= D|debug= F= l|library= n|indent= w|where= x=",
  },
  "valgrind proxychains proxychains4": { spec: "f=" },
  torsocks: { spec: "u|user= p|pass= a|address= P|port=" },
  sshpass: { spec: "p= f= d= P=" },
  "xvfb-run": {
    spec: "s|server-args= n|server-num= e|error-file= f|auth-file= p|xauth-protocol= w|wait=",
  },
  flock: { spec: "w|wait|timeout= E|conflict-exit-code= c|command=", skip: 1, script: ["c"] },
  watch: { spec: "n|interval= q|equexit= s|shotsdir= d?", operands: "joined" },
  screen: { spec: "S= t= c= e= h= p= s= T=", inert: ["X", "r", "l"] },
  "tmux:new tmux:new-session tmux:new-window tmux:neww tmux:split-window tmux:splitw": {
    spec: "s= n= t= c= e= x= y= F= f= l= p=",
    cwd: "c",
    operands: "joined",
  },
  "su runuser script": {
    spec: "c|command|session-command= s|shell= u|user= g|group= G|supp-group= " +
      "w|whitelist-environment=",
    script: ["c"],
    operands: "none",
  },
  // Packages and their environments.
  "deno:x": {
    spec:
      "(exact) y|yes p|package= c|config= import-map= node-modules-linker= cert= min-dep-age= " +
      "location= seed= preload= require= conditions= inspect-publish-uid=",
    isPackage: true,
  },
  "pdm:run pipenv:run rye:run hatch:run": { spec: "p|project= venv= k|skip= python= pyproject=" },
  "pixi:run": {
    spec: "e|environment= m|manifest-path= w|workspace= color= auth-file= concurrent-downloads= " +
      "concurrent-solves= pinning-strategy= pypi-keyring-provider= tls-root-certs=",
  },
  "conda:run mamba:run micromamba:run": {
    spec: "(exact) n|name= p|prefix= r|root-prefix= e|env= a|attach= label= cwd=",
    cwd: "cwd",
  },
  "volta:run fnm:exec": { spec: "node= npm= pnpm= yarn= env= using=" },
  "rustup:run": { skip: 1 },
  "mise:exec mise:x": { spec: "c|command= C|cd=", after: DASHES, cwd: "C", script: ["c"] },
  "devbox:run": { spec: "c|config= e|env= env-file= environment=" },
  "nix:develop nix:shell": { after: /^(-c|--command)$/ },
  "nix-shell": { spec: "run|command=", script: ["run"], operands: "none" },
  "direnv:exec": { skip: 1 },
  // Variables and secrets.
  "cross-env-shell": { operands: "joined" },
  "dotenv dotenv-cli": { spec: "(exact) e= f= v= c=", inert: ["p"] },
  "dotenv:run": { spec: "f|file= q|quote= e|export=" },
  "dotenvx:run": {
    spec: "(one-dash) e|env= f|env-file|file= fv|env-vault-file= fk|env-keys-file= convention= " +
      "l|log-level= profile= ignore= token= mask=",
  },
  "env-cmd": { spec: "f|file= e|environments= r|rc-file=" },
  "op:run": { spec: "env-file= environment= account= config= session= encoding= format=" },
  "doppler:run": {
    spec:
      "(exact) p|project= c|config= t|token= command= scope= config-dir= api-host= configuration= fallback= " +
      "passphrase= mount= mount-format= mount-template= mount-max-reads= name-transformer= " +
      "only-secrets= dynamic-ttl= attempts= timeout=",
    script: ["command"],
  },
  "infisical:run": {
    spec: "(exact) e|env= path= projectId= token= t|tags= domain= project-config-dir= " +
      "watch-interval= c|command=",
    script: ["c"],
  },
  "aws-vault:exec": { spec: "d|duration= region= t|mfa-token= backend= prompt=", skip: 1 },
  "chamber:exec vercel:env vc:env": { after: DASHES },
  "sops:exec-env": { spec: "user=", skip: 1, operands: "joined" },
  "railway:run foreman:run honcho:run": { spec: "s|service= e|environment|env= p|project=" },
  // Running again and again, or side by side.
  hyperfine: {
    spec: "w|warmup= r|runs= m|min-runs= M|max-runs= s|setup= p|prepare= c|cleanup= conclude= " +
      "reference= S|shell= n|command-name= u|time-unit= style= sort= input= output= " +
      "export-json= export-markdown= export-csv= export-asciidoc=",
    script: ["s", "p", "c", "conclude", "reference"],
    operands: "scripts",
  },
  "concurrently conc": {
    spec: "(exact) n|names= c|prefix-colors= p|prefix= m|max-processes= s|success= hide= " +
      "l|prefix-length= t|timestamp-format= restart-tries= restart-after= teardown=",
    script: ["teardown"],
    operands: "scripts",
  },
};
