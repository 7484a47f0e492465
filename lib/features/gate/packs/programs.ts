// Which packs a run may concern. Every shell call loads this, so it holds only names.

import { basename } from "../../../base/system/paths.ts";
import { isAmong, lookUp, type Run } from "../../../shell/programs/run.ts";
import type { ToolPack } from "./pack.ts";

/** The programs of each pack. A test holds them equal to those of the pack's rows. */
export const PROGRAMS: Record<ToolPack, string> = {
  sql:
    "psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite duckdb litecli sqlcmd clickhouse-client " +
    "clickhouse cockroach cqlsh snowsql usql mongosh mongo redis-cli valkey-cli keydb-cli dropdb " +
    "pg_dropcluster pg_restore mysqladmin mariadb-admin mongorestore mongoimport",
  migrations: "prisma drizzle-kit supabase rails rake manage.py django-admin django artisan " +
    "alembic flask flyway liquibase knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs " +
    "typeorm-ts-node-esm mikro-orm dbmate goose migrate atlas diesel sqlx mix dotnet dotnet-ef " +
    "console ace wp mvn mvnw gradle gradlew",
  cloud: "aws gcloud gsutil bq az azcopy vault bao doctl hcloud oci linode-cli scw openstack " +
    "kafka-topics kafka-consumer-groups kafka-delete-records kafka-storage rpk kafkactl " +
    "confluent rabbitmqctl rabbitmqadmin doppler curl wget http https xh",
  kubernetes: "kubectl oc k helm helmfile eksctl kops kind k3d minikube kubeadm " +
    "argocd flux velero skaffold",
  containers: "docker podman nerdctl finch docker-compose podman-compose sail colima",
  infrastructure: "terraform tofu terragrunt pulumi cdk aws-cdk cdktf cdktf-cli serverless sls " +
    "sst sam azd vagrant",
  hosting: "vercel vc netlify netlify-cli ntl fly flyctl heroku railway @railway/cli wrangler " +
    "firebase firebase-tools convex supabase neon neonctl turso pscale amplify eb",
  forge: "gh glab npm pnpm yarn bun deno jsr lerna changeset @changesets/cli semantic-release " +
    "np release-it nx vsce @vscode/vsce cargo twine poetry uv hatch flit pdm gem dotnet nuget mvn mvnw gradle " +
    "gradlew mix dart flutter pod",
  storage: "rsync rclone restic borg kopia duplicity mc mcli s3cmd s5cmd zfs zpool btrfs tmutil",
  system: "mkfs mke2fs mkswap newfs blkdiscard wipefs fdisk gdisk cfdisk sfdisk sgdisk parted " +
    "cryptsetup mdadm lvremove vgremove pvremove lvreduce pvcreate lvm diskutil nvme shutdown " +
    "reboot poweroff halt init telinit systemctl chmod chown chgrp crontab",
};

// An everyday program concerns a pack only with one of these in its arguments.
const GATE_WORDS: Record<string, RegExp> = {
  npm: /(^| )(pu|unp|dep|ow|aut|team )/,
  nx: /release/,
  "pnpm yarn bun deno cargo poetry uv hatch pdm dart flutter":
    /publish|yank|^release |(^| )(owner|deprecate) /i,
  "dotnet mix gem pod": /nuget|database|ecto\.|publish|push|yank|trunk/,
  "mvn mvnw gradle gradlew": /publish|deploy|release:|flyway|dropAll/,
  "curl wget http https xh": /delete/i,
  "gh glab": /delete|remove|merge|accept| (rm|del)\b|--force|--clobber|--visibility|^pr close/i,
  "docker podman nerdctl finch docker-compose podman-compose sail":
    /(^| )(down|rm|remove|prune|reset|--renew-anon-volumes|-\w*V\w*)\b/,
  "kubectl oc k": /delete|drain|prune|replace/,
  "rails rake": /db:|^db(console)?\b/,
  "manage.py": /flush|reset_|zero|dbshell/,
  "chmod chown chgrp": /(^| )(-\w*R|--rec)/,
  systemctl: /power|reboot|halt|kexec|suspend|hibernate/,
  rsync: /--del|--remove-s/,
};

// These run the tool that their first operand names, as in `php artisan`.
const CARRIER = /^(python[\d.]*|py|php[\d.]*|ruby|node|sail|symfony|k3s|microk8s)$/;

/** A disk or a part of one. */
export const DEVICE =
  /^\/dev\/((s|h|v|xv)d[a-z]|nvme|mmcblk|r?disk|md|dm-|loop|mapper\/|[\w-]*vg[\w-]*\/|nbd|zvol\/|[\ufdd0\ufdd1])/;

/** A word that says it destroys, alone or as part of a subcommand. */
export const DESTROYS =
  /(?:^|[-_:])(?:delete|del|destroy|purge|drop|wipe|erase|truncate|terminate|teardown|nuke|expunge|remove|rm|prune|flush|clear|empty|reset)(?![a-z\d])/;
/** Programs of the ordinary line, for which the general pack is not even loaded. */
export const EVERYDAY =
  "git grep rg find echo printf sed cat ls cd mkdir npm pnpm yarn bun deno cargo uv docker gh curl";

/** Whether a run may concern the general pack. */
export function mayDestroy({ name, args }: Run): boolean {
  return !isAmong(EVERYDAY, name) && !CARRIER.test(name) &&
    args.slice(0, 16).some((arg) => /^[\w:][\w:-]{1,60}$/.test(arg) && DESTROYS.test(arg));
}

/** A run as the tool that a pack knows. */
export interface Suspect {
  pack: ToolPack;
  run: Run;
  name: string;
  args: string[];
}

/** The packs that have to look at a run. */
export function suspectsOf(run: Run): Suspect[] {
  const { program, name, args } = run;
  const suspects = named(run, program[0] === "@" ? program : name, args);
  if (!CARRIER.test(name)) return suspects;
  const at = args.findIndex((arg, at) => arg[0] !== "-" && !/^-[WXd]$/.test(args[at - 1]));
  const carried = at < 0 ? [] : named(run, basename(args[at]), args.slice(at + 1));
  // `node reboot` is a script of the project.
  return [...suspects, ...carried.filter(({ pack }) => pack !== "system")];
}

function named(run: Run, spelled: string, args: string[]): Suspect[] {
  const name = spelled.replace(/^(mkfs|newfs)[._].*|^(kafka-.*)\.sh$|\.(cmd|bat)$/, "$1$2");
  const packs = (Object.keys(PROGRAMS) as ToolPack[])
    .filter((pack) => isAmong(PROGRAMS[pack], name));
  if (packs.length === 0 || lookUp(GATE_WORDS, name)?.test(args.join(" ")) === false) return [];
  return packs.map((pack) => ({ pack, run, name, args }));
}
